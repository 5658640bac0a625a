package when_test

import (
	"testing"
	"time"

	"casefile/internal/when"
)

func TestANewStartTakesWhatItLeavesOutFromTheOld(t *testing.T) {
	zone, err := when.Zone("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	now, old := time.Date(2030, 3, 18, 12, 0, 0, 0, zone), time.Date(2030, 3, 29, 19, 0, 0, 0, zone) // a Monday, and the Friday of the next week
	for text, want := range map[string]string{
		"16 June": "06-16 19:00", "16 June 20:30": "06-16 20:30", "2030-04-02": "04-02 19:00", "tomorrow": "03-19 19:00",
		"20:00": "03-29 20:00", "at 8pm": "03-29 20:00", "20:00 UTC": "03-29 21:00",
		"Saturday": "03-30 19:00", "Thursday 18:00": "03-28 18:00", "Friday 22 March": "03-22 19:00",
		"by 7d": "04-05 19:00", "by 30 minutes": "03-29 19:30", "3d": "03-21 12:00",
		"Saturday morning": "", "2030-03-01 19:00": "", "soon": "",
	} {
		got, err := when.Rescheduled(text, old.UTC(), now)
		if (err != nil) != (want == "") || err == nil && got.In(zone).Format("01-02 15:04") != want {
			t.Errorf("%q gives %v, %v; want %q", text, got, err, want)
		}
	}
	if got, err := when.Rescheduled("16 June", time.Time{}, now); err == nil {
		t.Errorf("with no old start, a day alone gives %v", got)
	}
}
