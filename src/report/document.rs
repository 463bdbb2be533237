//! The one document model.

use super::picture::Picture;
use crate::syntax::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    /// Plain words in which backticks enclose what is typed, as in an error.
    Message,
    Strong,
    Faint,
    Good,
    Bad,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

impl Span {
    /// A message, with `plain` and `typed` applied to its stretches in turn.
    pub fn message(&self, plain: impl Fn(&str) -> String, typed: impl Fn(&str) -> String) -> String {
        let stretches: Vec<&str> = self.text.split('`').collect();
        // What a user typed may have backticks of its own.
        if stretches.len().is_multiple_of(2) || stretches.iter().skip(1).rev().skip(1).any(|stretch| stretch.is_empty())
        {
            return plain(&self.text);
        }
        stretches
            .iter()
            .enumerate()
            .map(|(at, stretch)| if at % 2 == 0 { plain(stretch) } else { typed(stretch) })
            .collect()
    }
}

/// A run of words. No renderer takes any of it for markup, but for the backticks of a [`Style::Message`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Span>);

impl Text {
    pub fn styled(text: impl Into<String>, style: Style) -> Text {
        Text::default().and(text, style)
    }

    pub fn message(text: impl Into<String>) -> Text {
        Text::styled(text, Style::Message)
    }

    pub fn and(mut self, text: impl Into<String>, style: Style) -> Text {
        self.0.push(Span { text: text.into(), style });
        self
    }

    /// The words without their styles.
    pub fn plain(&self) -> String {
        self.0.iter().map(|span| span.text.as_str()).collect()
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Text {
        Text::styled(text, Style::Plain)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub header: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
    /// Whether the last column is sentences, which a narrow medium sets under their row.
    pub ends_in_remarks: bool,
}

impl Table {
    pub fn new<T: Into<Text>>(header: impl IntoIterator<Item = T>) -> Table {
        Table { header: header.into_iter().map(T::into).collect(), ..Table::default() }
    }

    pub fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(T::into).collect());
    }

    /// How many columns it has, not counting remarks.
    pub fn columns(&self) -> usize {
        self.header.len().saturating_sub(usize::from(self.ends_in_remarks))
    }

    /// The remark on one of its rows, if there is one.
    pub fn remark<'r>(&self, row: &'r [Text]) -> Option<&'r Text> {
        row.get(self.columns()).filter(|remark| remark.0.iter().any(|span| !span.text.is_empty()))
    }
}

/// A picture, which is laid out only by a medium that can show it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub picture: Picture,
    pub caption: String,
    /// Whether it may share a line with the next figure.
    pub is_small: bool,
    /// The same facts in words, for where the picture is not drawn.
    pub instead: Vec<Block>,
}

impl Figure {
    /// What stands in for a picture that could not be read on a page.
    pub fn left_out(&self) -> Vec<Block> {
        [vec![Block::aside(["A picture is left out here, as it is too large for a page."])], self.instead.clone()]
            .concat()
    }
}

/// Room for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blank {
    /// Lines to write on, after the words that begin the answer.
    Lines { lead: String, count: usize },
    /// A trace to fill in, under the name of its run. Each column has its share of the width.
    Table { run: String, columns: Vec<(String, u8)>, rows: usize },
}

/// A question as a paper puts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asked {
    /// As it begins a line of a sheet: `Q3`, `1b)`.
    pub label: String,
    pub prompt: String,
    /// To tick, each with its letter if it has one.
    pub options: Vec<String>,
    /// `2 marks`
    pub marks: String,
    pub blank: Blank,
}

impl Asked {
    /// Whether its options go on one line.
    pub fn has_short_options(&self) -> bool {
        self.options.iter().map(|option| option.chars().count() + 6).sum::<usize>() <= 76
    }

    /// How a sheet begins the answer: `Q2 Path:`, or `Q1 A*` over a table.
    pub fn opening(&self) -> String {
        match &self.blank {
            Blank::Lines { lead, .. } if lead.is_empty() && self.label.ends_with(')') => self.label.clone(),
            Blank::Lines { lead, .. } => format!("{}:", format!("{} {lead}", self.label).trim_end()),
            Blank::Table { run, .. } => format!("{} {run}", self.label).trim_start().to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Block {
    /// Level 1 is the title.
    Heading(u8, Text),
    Paragraph(Text),
    /// Short paragraphs set close together.
    Paragraphs(Vec<Text>),
    /// Lines that belong together, such as a list of answers.
    Lines(Vec<Text>),
    /// An explanation. Markdown quotes it, so that a key handed in as a sheet has only its answers read.
    Aside(Vec<Text>),
    List(Vec<Text>),
    Table(Table),
    /// A row as written and as it should be. The spans that differ are [`Style::Bad`] and [`Style::Good`].
    Diff(Table),
    /// A line of input, with the stretch at fault marked.
    Source(Place),
    /// Text whose spaces and line ends matter.
    Verbatim(String),
    /// What belongs under the line above.
    Indented(Vec<Block>),
    Figure(Figure),
    /// What a paper gives. Markdown quotes it, so that a paper filled in has only its answers read.
    Given(Vec<Block>),
    Question(Asked),
    /// Labelled lines at the head of a sheet. One with no value is there to be filled in.
    Fields(Vec<(String, Option<String>)>),
}

impl Block {
    pub fn heading(level: u8, text: impl Into<Text>) -> Block {
        Block::Heading(level, text.into())
    }

    pub fn paragraph(text: impl Into<Text>) -> Block {
        Block::Paragraph(text.into())
    }

    pub fn lines<T: Into<Text>>(lines: impl IntoIterator<Item = T>) -> Block {
        Block::Lines(lines.into_iter().map(T::into).collect())
    }

    pub fn aside<T: Into<Text>>(lines: impl IntoIterator<Item = T>) -> Block {
        Block::Aside(lines.into_iter().map(T::into).collect())
    }

    pub fn list<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Block {
        Block::List(items.into_iter().map(T::into).collect())
    }
}

/// A report, a key or a paper, ready for any renderer.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// For a window's title bar, and the foot of each printed page.
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn new(title: impl Into<String>, blocks: Vec<Block>) -> Document {
        Document { title: title.into(), blocks }
    }
}
