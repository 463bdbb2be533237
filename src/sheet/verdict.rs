//! An answer to `admissible` or `consistent`, with its reason.

use super::values::figure;
use crate::number::Number;
use crate::syntax::{Pairs, Rule, Topic, child, parse, topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Yes,
    No,
    Unsure,
}

/// `h(X)=6 > 4`, or any beginning of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Witness {
    pub node: String,
    pub h: Option<Number>,
    pub true_cost: Option<Number>,
    /// Whether it is written with `<`.
    pub is_called_low: bool,
    /// Whether it is written with `>`.
    pub is_called_high: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reason {
    pub witnesses: Vec<Witness>,
    /// Its other words.
    pub words: Vec<String>,
    /// The words after an arrow or "via", which are on a way and are no witnesses.
    pub on_the_way: Vec<String>,
    /// Whether its words say that h is too low somewhere, or too high.
    pub says_low: bool,
    pub says_high: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub said: Said,
    pub reason: Reason,
}

impl Reason {
    pub fn extend(&mut self, more: Reason) {
        self.witnesses.extend(more.witnesses);
        self.words.extend(more.words);
        self.on_the_way.extend(more.on_the_way);
        self.says_low |= more.says_low;
        self.says_high |= more.says_high;
    }
}

impl Verdict {
    /// `None` if it is about the other topic, or contradicts itself.
    pub fn read(text: &str, about: Topic) -> Option<Verdict> {
        read(parse(Rule::verdict_value, text)?, about, None)
    }

    /// Takes in the line below, if it speaks of witnesses. False if that contradicts the verdict.
    pub fn go_on(&mut self, line: &str, about: Topic) -> bool {
        let Some(more) = parse(Rule::reason, line).and_then(|parts| read(parts, about, Some(self.said))) else {
            return false;
        };
        if more.reason.says_high || !more.reason.witnesses.is_empty() {
            self.reason.extend(more.reason);
        }
        true
    }
}

fn read(parts: Pairs, about: Topic, mut said: Option<Said>) -> Option<Verdict> {
    let (mut reason, mut is_at_the_end, mut is_of_one_node) = (Reason::default(), false, false);
    for part in parts {
        let claimed = |rule| child(&part, rule).and_then(|claim| claim.into_inner().find_map(figure));
        let is_signed =
            |signs: [char; 2]| child(&part, Rule::comparison).is_some_and(|sign| sign.as_str().starts_with(signs));
        let mut says = |now| (*said.get_or_insert(now) == now).then_some(());
        match part.as_rule() {
            Rule::said_yes => says(Said::Yes)?,
            Rule::said_no | Rule::exception => says(Said::No)?,
            Rule::said_unsure => says(Said::Unsure)?,
            Rule::h_claim if part.clone().into_inner().any(|word| topic(word.as_rule()) == Some(about)) => {
                says(if child(&part, Rule::denial).is_some() { Said::No } else { Said::Yes })?
            }
            Rule::witness => reason.witnesses.push(Witness {
                node: part.clone().into_inner().next()?.as_str().to_string(),
                h: claimed(Rule::claimed_h),
                true_cost: claimed(Rule::claimed_cost),
                is_called_low: is_signed(['<', '≤']),
                is_called_high: is_signed(['>', '≥']),
            }),
            Rule::at_the_end => (is_at_the_end, is_of_one_node) = (true, !part.as_str().is_empty()),
            // "If h never overestimates, h is admissible" gives no verdict.
            Rule::condition if is_at_the_end => return None,
            Rule::called_low => reason.says_low = true,
            Rule::called_high => reason.says_high = true,
            Rule::on_the_way => reason.on_the_way.push(part.into_inner().as_str().to_string()),
            Rule::reason_word => reason.words.push(part.as_str().to_string()),
            _ => {}
        }
    }
    // One node can show that h is not admissible, but never that it is.
    let is_in_part = is_of_one_node || is_at_the_end && reason.witnesses.iter().any(|witness| witness.h.is_some());
    Some(Verdict { said: said.filter(|&said| said != Said::Yes || !is_in_part)?, reason })
}
