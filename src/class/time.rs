//! When a form was sent. `01/02/2026` is two dates, so a time keeps both readings and is compared under both.

type Moment = [u32; 6];

/// Day first, and month first. A reading that is no date is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time([Option<Moment>; 2]);

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// From 0 to 23. Nothing where an unknown word may mean the afternoon.
fn hour_of_the_day(hour: u32, words: &[&str]) -> Option<u32> {
    let says = |letter: &str, whole: &str| words.contains(&whole) || words.windows(2).any(|pair| pair == [letter, "m"]);
    let is_known = |word: &&str| {
        let is_a_zone = word.is_ascii() && word.len() <= 4 && word.ends_with('t');
        is_a_zone
            || ["z", "utc", "of", "nd", "rd", "th", "h", "uhr"].contains(word)
            || MONTHS.iter().chain(&DAYS).any(|name| word.starts_with(name))
    };
    match (says("a", "am"), says("p", "pm")) {
        _ if hour > 12 => Some(hour),
        (true, false) => Some(hour % 12),
        (false, true) => Some(hour % 12 + 12),
        _ => words.iter().all(is_known).then_some(hour),
    }
}

impl Time {
    /// A date with a year of four digits, and perhaps a time. Without one it is the end of that day.
    pub fn parse(text: &str) -> Option<Time> {
        Time::read(text, false)
    }

    /// As [`Time::parse`], where the text is known to be a date, so that `26` will do for the year.
    pub fn read(text: &str, is_a_date: bool) -> Option<Time> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let named_month = MONTHS.iter().position(|month| words.iter().any(|word| word.starts_with(month)));
        // The clock begins at the digits before the first colon. What follows a sign is its zone.
        let clock_at = text.find(':').map(|colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let (date, clock) = text.split_at(clock_at.unwrap_or(text.len()));
        let numbers =
            |text: &str| -> Vec<u32> { text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect() };
        let clock = numbers(clock.split(['+', '-']).next().unwrap_or(""));
        let (hour, minute, second) = match clock[..] {
            [] => (23, 59, 59),
            [hour, minute] => (hour, minute, 0),
            [hour, minute, second, ..] => (hour, minute, second),
            _ => return None,
        };
        let hour = hour_of_the_day(hour, &words)?;
        let has_a_dates_marks = named_month.is_some() || date.matches(['/', '-', '.']).count() >= 2;
        let readings = match (&numbers(date)[..], named_month.map(|month| month as u32 + 1)) {
            (&[day, year], Some(month)) => [[year, month, day]; 2],
            (&[year @ 1900..2200, month, day], None) => [[year, month, day]; 2],
            (&[first, second, year], None) => [[year, second, first], [year, first, second]],
            _ => return None,
        };
        let moment = |[year, month, day]: [u32; 3]| {
            let year = if is_a_date && year < 100 { year + 2000 } else { year };
            let is_real = (1900..2200).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
            (is_real && has_a_dates_marks && hour < 24 && minute < 60)
                .then_some([year, month, day, hour, minute, second])
        };
        Some(Time(readings.map(moment))).filter(|time| time.0 != [None; 2])
    }

    /// Whether a spreadsheet would write a date so. `1-2-5` is not among these: that is a path as it was typed.
    pub fn is_written_as_one(text: &str) -> bool {
        let is_a_month = |word: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(word));
        let is_two_digits = |word: &str| word.len() == 2 && word.parse::<u8>().is_ok();
        let has_a_short_year = text.rsplit_once('/').is_some_and(|parts| is_two_digits(parts.1));
        Time::read(text, has_a_short_year).is_some()
            || text.split_once('-').is_some_and(|(day, month)| day.parse::<u8>().is_ok() && is_a_month(month))
    }

    /// One column is written one way: a reading that fails for any of its times fails for all.
    pub fn settle(times: &mut [Option<Time>]) {
        let fails = [0, 1].map(|reading| times.iter().flatten().any(|time| time.0[reading].is_none()));
        if let [true, false] | [false, true] = fails {
            let right = usize::from(fails[0]);
            times.iter_mut().flatten().for_each(|time| time.0 = [time.0[right]; 2]);
        }
    }

    /// This time, if it can be read only one way.
    pub fn certain(self) -> Option<Time> {
        let mut times = [Some(self)];
        Time::settle(&mut times);
        times[0].filter(|time| time.0[0] == time.0[1])
    }

    /// Whether this is later than `other`, if every reading agrees.
    pub fn is_after(self, other: Time) -> Option<bool> {
        let mut answers = self.0.into_iter().zip(other.0).filter_map(|(this, other)| Some(this? > other?));
        answers.next().filter(|&first| answers.all(|answer| answer == first))
    }
}

#[cfg(test)]
mod tests {
    use super::Time;

    #[test]
    fn times_are_ordered_only_where_every_reading_agrees() {
        for (later, earlier, expected) in [
            ("2026/03/02 1:05:00 PM GMT+1", "2026/03/02 11:59:00 AM GMT+1", Some(true)),
            ("2026-03-02T12:10:00", "2 March 2026 12:30 AM", Some(true)),
            ("3/4/26 9:00", "3/4/26 10:00", Some(false)),
            ("13.01.2026 9:00", "02.01.2026 9:00", Some(true)),
            ("01/02/2026 9:00", "02/01/2026 9:00", None),
        ] {
            let [later, earlier] = [later, earlier].map(|text| Time::read(text, true).unwrap());
            assert_eq!(later.is_after(earlier), expected, "{later:?}");
        }
        assert_eq!(["10/1/3", "1, 2, 2000", "S, A, G"].map(Time::parse), [None; 3]);
    }

    #[test]
    fn an_afternoon_is_never_taken_for_a_morning() {
        let at = |clock: &str| Time::parse(&format!("2026-03-01 {clock}"));
        for clock in ["5:30 p.m.", "5:30P.M. EST", "5:30\u{202f}PM", "5:30:00 p. m.", "at 17:30", "17:30 p.m."] {
            assert_eq!(at(clock), at("17:30"), "{clock}");
        }
        assert_eq!([at("12:30 a.m."), at("12:30 p.m."), at("5:30 GMT+1")], [at("0:30"), at("12:30"), at("5:30")]);
        assert_eq!(["5:30p", "午後5:30", "5:30 μ.μ.", "5:30 nachm.", "5 p.m."].map(at), [None; 5]);
    }
}
