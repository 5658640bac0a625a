#!/bin/sh
# Remakes the two fonts beside this script from Debian's fonts-noto-core. It needs python3-fonttools.
#
# They keep the letters that can be set one after another, left to right: Latin, Greek and Cyrillic.
# Combining marks are left out, since nothing here could place them.
set -eu
from=${1:-/usr/share/fonts/truetype/noto}
latin=20-7E,A0-AC,AE-2AF,2B9-2BF,1E00-1EFF
greek=374-3CE,1F00-1FFF
cyrillic=400-482,48A-52F
signs=2010-2015,2018-201E,2020-2022,2026,2030,2039,203A,20AC,2116,2122,2212
for weight in Regular Bold; do
	python3 -m fontTools.subset "$from/NotoSans-$weight.ttf" --output-file="$(dirname "$0")/NotoSans-$weight.ttf" \
		--unicodes="$latin,$greek,$cyrillic,$signs" --no-hinting --layout-features= --drop-tables+=GSUB,GPOS,GDEF --name-IDs='*'
done
