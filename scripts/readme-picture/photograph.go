package main

import (
	"bytes"
	"context"
	_ "embed"
	"html/template"
	"image/png"
	"net/http"
	"net/http/httptest"

	"github.com/chromedp/chromedp"

	"casefile/internal/test/chromium"
)

//go:embed phones.html
var phones string

// scale keeps the text sharp on a dense screen.
const scale = 1.5

// photograph shows a letter on the screens of phones.html, and returns them as a PNG.
func photograph(ctx context.Context, letter string) ([]byte, error) {
	page, err := template.New("phones").Parse(phones)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := page.Execute(&html, letter); err != nil {
		return nil, err
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html.Bytes()) }))
	defer server.Close()
	browser, stop, err := chromium.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer stop()
	err = chromedp.Do(browser, chromedp.EmulateViewport(1280, 900), chromedp.Navigate(server.URL), chromedp.WaitVisible(chromedp.CSS(".scrolled")))
	if err != nil {
		return nil, err
	}
	shot, err := chromedp.Run(browser, chromedp.ScreenshotScale(chromedp.CSS("main"), scale))
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, err
	}
	var small bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&small, inFewColours(picture))
	return small.Bytes(), err
}
