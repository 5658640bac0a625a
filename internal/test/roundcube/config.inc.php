<?php
$trust = ['ssl' => ['cafile' => '{{.CAFile}}']];

$config['imap_host'] = 'ssl://127.0.0.1:{{.IMAPSPort}}';
$config['imap_conn_options'] = $trust;
$config['smtp_host'] = 'ssl://127.0.0.1:{{.SMTPSPort}}';
$config['smtp_conn_options'] = $trust;

// Roundcube makes its tables at the first request.
$config['db_dsnw'] = 'sqlite:///{{.Data}}/roundcube.db';
$config['temp_dir'] = '{{.Data}}';
$config['log_dir'] = '{{.Data}}';

// A new mailbox has no Sent folder, and Roundcube would report that as a failure to send.
$config['create_default_folders'] = true;
// The spelling checker is a service on the Internet.
$config['enable_spellcheck'] = false;
