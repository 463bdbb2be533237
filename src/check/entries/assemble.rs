//! A list read an entry at a time. A table repeats its entries row after row, so the grammar then reads each only once.
//!
//! It also settles what only the names can: `N=8 P=11` is two entries if P is a node, and else N with a parent.

use std::borrow::Cow;

use super::{CellReader, Entries};
use crate::check::written::Written;
use crate::sheet::split_outside_brackets;

impl Entries {
    /// Whether it is one entry of real nodes, which reads the same wherever it stands in a list.
    fn stands_alone(&self) -> bool {
        let [entry] = &self.list[..] else { return false };
        !self.is_worded
            && entry.span == (0..self.text.len())
            && entry.stranger.is_none()
            && entry.named.is_empty()
            && entry.joins != Some(false)
    }
}

impl CellReader<'_> {
    /// A list whose entries each stand alone, put together from them.
    pub(super) fn assemble(&self, text: &str) -> Option<Entries> {
        let inside = |open, close| text.strip_prefix(open).and_then(|text| text.strip_suffix(close));
        let (in_square, in_braces) = (inside('[', ']'), inside('{', '}'));
        let list = in_square.or(in_braces).unwrap_or(text);
        // Where nodes are numbers, what follows a space may be a key.
        let delimiter = [',', ';', '·', ' ']
            .into_iter()
            .filter(|&delimiter| delimiter != ' ' || !self.names.are_numbers())
            .find(|&delimiter| split_outside_brackets(list, delimiter).nth(1).is_some());
        if delimiter.is_none() && list.len() == text.len() || matches!(self.names.quoting(text), Cow::Owned(_)) {
            return None;
        }
        // Words that each read as names strung together may be a sentence when they stand side by side.
        if delimiter == Some(' ') && list.split(|c: char| !c.is_alphanumeric()).any(|word| self.names.is_prose(word)) {
            return None;
        }
        let mut entries = Entries {
            text: text.to_string(),
            in_square: in_square.is_some(),
            in_braces: in_braces.is_some(),
            list: Vec::with_capacity(split_outside_brackets(list, delimiter.unwrap_or(',')).count()),
            ..Entries::default()
        };
        for part in split_outside_brackets(list, delimiter.unwrap_or(',')).map(|part| part.trim_matches([' ', '\t'])) {
            let alone = Some(part)
                .filter(|part| !part.starts_with(['[', '{']))
                .map(|part| self.read(part))
                .filter(|alone| alone.stands_alone())?;
            let start = part.as_ptr() as usize - text.as_ptr() as usize;
            // After `A` or `A7`, a space and then `g=3` or `(S)` may say more about A.
            let sign = |part: &str| part.chars().find(|c| !c.is_alphanumeric());
            let is_like = |first: &Written| {
                first.has_figures() == alone.list[0].has_figures()
                    && entries.has_tuples == alone.has_tuples
                    && sign(&text[first.span.clone()]) == sign(part)
            };
            if delimiter == Some(' ') && !entries.list.first().is_none_or(is_like) {
                return None;
            }
            entries.has_tuples |= alone.has_tuples;
            entries.list.push(Written { span: start..start + part.len(), ..alone.list[0].clone() });
        }
        Some(entries)
    }

    /// Whether the grammar reads the whole cell the same, given commas where only spaces part its entries.
    pub(super) fn is_as_the_grammar_has_it(&self, entries: &Entries) -> bool {
        let mut text = entries.text.clone();
        for [before, after] in entries.list.array_windows() {
            if text[before.span.end..after.span.start].trim().is_empty() {
                text.replace_range(before.span.end..=before.span.end, ",");
            }
        }
        *entries == Entries { text: entries.text.clone(), ..self.parse(&text, None) }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::CellReader;
    use crate::Exercise;

    /// Exercises, each with names of its nodes. Some names are also words of the grammar.
    const WORLDS: [(&str, &str); 8] = [
        ("start: S\ngoal: G\nedges: S-A, S-B, A-D, B-F, F-H, H-P, P-X, X-N, D-G", "S A B D F G H P X N a d f g h p x"),
        ("start: s\ngoal: g\nedges: s-a, s-b, a-d, b-f, f-m, d-g", "s a b d f g m sa sad bad das"),
        (
            "start: Start\ngoal: Goal\nedges: Start-End, End-Via, Via-Cost, Cost-Key, Key-None, None-Empty, Empty-Goal",
            "Start Goal End Via Cost Key None Empty via cost",
        ),
        ("start: q0\ngoal: q12\nedges: q0-q1, q1-q2, q2-q12", "q0 q1 q2 q12 q0q1"),
        ("start: 1\ngoal: 12\nedges: 1-2, 2-3, 3-12", "1 2 3 12"),
        ("jugs: 5, 3, 2\nstart: 320\ngoal: 401", "320 302 500 032 3/2/0"),
        ("grid:\n S..\n ..G", "(0,0) (1,0) (0,1) (1,1) S G"),
        (
            "start: Hall\ngoal: Exit\nedges: Hall - Office, Hall -> Exit needs key\ngives: Office=key",
            "Hall Office+key Hall+key Exit+key",
        ),
    ];
    /// `@` is a name, and `#` a number.
    const ENTRIES: &str = "@~@~@~@(#)~@(#)~@[#]~@:#~@=#~@ #~@#~@_#~(@,#)~(#,@)~(@,@)~(@,@,#)~(@,nil)~(@)~@(#+#=#)~@(#,#)~@ #/#/#~\
        @(g=#,h=#)~@ g=#~@: f=#~@-@~@→@(#)~@←@~@@~⟨@,@⟩~<@,@>~[@,@]~+@~-@~@'~'@'~\"@\"~@(#) (was #)~@ via @~h(@)=#~(@ @)~((@,#))";
    const GAPS: [&str; 9] = [", ", ", ", ",", "; ", " · ", " ", " ", "  ", " , "];
    const BRACKETS: [&str; 7] = ["$", "$", "$", "[$]", "{$}", "[ $ ]", "($)"];
    const SLIPS: &str = " ~\t~\r~\n~\u{a0}~\u{1680}~,~;~.~:~=~-~+~*~!~✓~'~\"~(~)~[~]~{~}~<~>~⟨~→~|~·~_~/~0~.5~∞~\
        x~ and ~ goal~ km~ removed~ (removed)~ empty~ node ~ bad~[]";

    fn cell(names: &[&str], random: &mut ChaCha8Rng) -> String {
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let (forms, slips): (Vec<_>, Vec<_>) = (ENTRIES.split('~').collect(), SLIPS.split('~').collect());
        let usual = forms[below(forms.len())];
        let entries: Vec<_> =
            (0..=below(3)).map(|_| if below(3) == 0 { forms[below(forms.len())] } else { usual }).collect();
        let form = BRACKETS[below(BRACKETS.len())].replace('$', &entries.join(GAPS[below(GAPS.len())]));
        let mut cell = String::new();
        for c in form.chars() {
            match c {
                '@' => cell += names[below(names.len())],
                '#' => cell += &below(14).to_string(),
                _ => cell.push(c),
            }
            if below(16) == 0 {
                cell += slips[below(slips.len())];
            }
        }
        cell
    }

    #[test]
    fn a_list_reads_the_same_in_parts_as_whole() {
        let seeds: u64 = std::env::var("SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
        let mut different = Vec::new();
        for (exercise, names) in WORLDS {
            let exercise = Exercise::parse(exercise).unwrap();
            let reader = CellReader::new(exercise.parts[0].world.as_ref().unwrap());
            let (names, mut assembled): (Vec<_>, _) = (names.split(' ').collect(), 0);
            for mut random in (0..seeds).map(ChaCha8Rng::seed_from_u64) {
                for cell in std::iter::repeat_with(|| cell(&names, &mut random)).take(10) {
                    let Some(in_parts) = reader.assemble(&cell) else { continue };
                    assembled += 1;
                    if !reader.is_as_the_grammar_has_it(&in_parts) {
                        different.push(cell);
                    }
                }
            }
            assert!(assembled > seeds / 2, "only {assembled} lists of {names:?} take the short cut");
        }
        different.sort_by_key(String::len);
        assert_eq!(different, [""; 0]);
    }
}
