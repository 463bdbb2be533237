//! What a learning platform says about a submission in the name that it gives the file or its folder.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Moodle,
    Canvas,
    Gradescope,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub platform: Platform,
    pub id: String,
    /// As the platform writes it. Gradescope gives none.
    pub name: String,
    /// Only Canvas says.
    pub is_late: Option<bool>,
    /// Canvas numbers uploads in the order that they came.
    pub upload: Option<u64>,
    /// The whole name that this was read from.
    pub text: String,
    /// False where people could have made up the name by chance.
    pub is_sure: bool,
}

fn is_an_id(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Tag {
    /// A platform puts its words before the student's own, so only the start of a name is believed.
    pub fn of(name: &str, is_a_file: bool) -> Option<Tag> {
        Tag::moodle(name).or_else(|| if is_a_file { Tag::canvas(name) } else { Tag::gradescope(name) })
    }

    fn new(platform: Platform, id: &str, name: &str, text: &str) -> Tag {
        let [id, name, text] = [id, name, text].map(String::from);
        Tag { platform, id, name, is_late: None, upload: None, text, is_sure: true }
    }

    /// `Full Name_12_assignsubmission_file`. Moodle takes the underscores out of the name.
    pub fn moodle(text: &str) -> Option<Tag> {
        let (name, rest) = text.split_once('_')?;
        let (id, rest) = rest.split_once('_')?;
        (is_an_id(id) && rest.starts_with("assignsubmission_")).then(|| Tag::new(Platform::Moodle, id, name, text))
    }

    /// `name_LATE_101_5001_sheet.txt`, or `name_101_text.html` for what was typed into the page.
    fn canvas(text: &str) -> Option<Tag> {
        let words: Vec<&str> = text.split('_').collect();
        let at = words.iter().position(|word| is_an_id(word)).filter(|&at| at > 0)?;
        let upload = match words[at + 1..] {
            ["text.html" | "link.html"] => None,
            [upload, _, ..] if is_an_id(upload) => Some(upload.parse().ok()?),
            _ => return None,
        };
        let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        let name = words[..at - usize::from(is_late)].join(" ");
        let is_sure = upload.is_none() || is_late && words[at - 1] == "LATE";
        Some(Tag { is_late: Some(is_late), upload, is_sure, ..Tag::new(Platform::Canvas, words[at], &name, text) })
    }

    /// `submission_123`
    fn gradescope(text: &str) -> Option<Tag> {
        text.strip_prefix("submission_")
            .filter(|id| is_an_id(id))
            .map(|id| Tag::new(Platform::Gradescope, id, "", text))
    }
}
