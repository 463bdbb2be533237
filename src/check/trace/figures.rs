//! What the numbers on an entry mean, and whether they are right.
//!
//! `A(3,7)` is (g, f) in one table and (g, h) in another. Each form starts with the readings that the
//! algorithm and the header allow, and the first entries that tell them apart settle it for the table.

use super::Facts;
use crate::check::written::Written;
use crate::number::{Cost, Number};
use crate::search::{Bounding, Policy, Weights};
use crate::sheet::Quantity::{self, Depth, F, G, H, Key};
use crate::sheet::Sum;

/// How the terms of a sum are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Terms {
    GThenH,
    HThenG,
    /// The parent's g and the last edge.
    Edges,
}

/// The readings still open for one form, the likeliest first.
#[derive(Clone, Copy, Debug)]
struct Open<T> {
    readings: [T; 4],
    count: usize,
}

impl<T: Copy> Open<T> {
    fn new(first: Option<T>, usual: &[T]) -> Open<T> {
        let mut open = Open { readings: [usual[0]; 4], count: 0 };
        for &reading in first.iter().chain(usual) {
            open.readings[open.count] = reading;
            open.count += 1;
        }
        open
    }

    fn all(&self) -> impl Iterator<Item = T> {
        self.readings[..self.count].iter().copied()
    }

    /// Keeps the readings that fit, if any does.
    fn narrow(&mut self, fits: impl Fn(T) -> bool) {
        let mut kept = Open { count: 0, ..*self };
        for reading in self.all().filter(|&reading| fits(reading)) {
            kept.readings[kept.count] = reading;
            kept.count += 1;
        }
        if kept.count > 0 {
            *self = kept;
        }
    }
}

/// What is wrong with an entry's numbers.
pub(super) enum Misfit {
    Figure(Quantity, Number),
    Arithmetic(Sum),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Figures {
    /// For one, two and three bare numbers. Only so many quantities of each reading count.
    bare: [Open<[Quantity; 3]>; 3],
    terms: Open<Terms>,
    /// What `cost=3` gives.
    cost: Open<Quantity>,
    weights: Weights,
    has_keys: bool,
    /// Whether costs involve √2, so that rounded numbers are right.
    is_rounded: bool,
}

impl Figures {
    pub fn new(policy: &Policy, header: &[Quantity], is_rounded: bool) -> Figures {
        let one: &[[Quantity; 3]] = match policy.bounding {
            _ if policy.has_keys() => &[[Key; 3]],
            Bounding::Cost => &[[F; 3], [G; 3], [Depth; 3]],
            _ => &[[Depth; 3], [G; 3]],
        };
        let two: &[[Quantity; 3]] = match (policy.weights.uses_h(), policy.weights.uses_g()) {
            (true, false) => &[[G, H, H], [G, F, F]],
            (false, _) if !policy.has_keys() => &[[Depth, G, G], [G, Depth, Depth], [G, H, H]],
            _ => &[[G, F, F], [G, H, H], [F, G, G]],
        };
        let named = |count: usize| {
            (header.len() == count).then(|| {
                [0, 1, 2]
                    .map(|at| header[at.min(count - 1)])
                    .map(|quantity| if quantity == Quantity::Cost { G } else { quantity })
            })
        };
        let terms: &[Terms] =
            if policy.weights.uses_h() { &[Terms::GThenH, Terms::HThenG] } else { &[Terms::Edges, Terms::GThenH] };
        Figures {
            bare: [
                Open::new(named(1), one),
                Open::new(named(2), two),
                Open::new(named(3), &[[G, H, F], [F, G, H], [H, G, F]]),
            ],
            cost: Open::new(None, &[G, Key]),
            terms: Open::new(None, terms),
            weights: policy.weights,
            has_keys: policy.has_keys(),
            is_rounded,
        }
    }

    /// The value of a quantity, or `None` where the exercise leaves its h out.
    pub fn value(&self, quantity: Quantity, facts: &Facts) -> Option<Number> {
        let (g, h) = (Number::from(facts.g), facts.h.map(Number::from));
        match quantity {
            G => Some(g),
            Quantity::Cost => self.value(self.cost.readings[0], facts),
            H => h,
            Depth => Some(Number::whole(facts.depth.into())),
            F | Key if self.weights.uses_h() && h.is_none() => None,
            F | Key => facts.key.or(Some(g.plus(h.filter(|_| self.weights.uses_h()).unwrap_or_default()))),
        }
    }

    pub fn equal(&self, written: Number, right: Number) -> bool {
        written == right || self.is_rounded && written.approximates(right)
    }

    fn fits(&self, quantity: Quantity, written: Number, facts: &Facts) -> bool {
        let h = facts.h.map(Number::from);
        // A wA* table may show w·h for h, and a UCS table 0. Where f is not the key, it may be g + h.
        let other = || match quantity {
            H if self.weights.uses_g() && self.has_keys => Some(self.weights.share_of_h(h?)),
            _ => None,
        };
        self.value(quantity, facts).is_none_or(|right| self.equal(written, right)) || other() == Some(written)
    }

    /// With g or h written beside it, an f that is not the key is plainly g + h.
    fn fits_among_others(&self, quantity: Quantity, written: Number, facts: &Facts) -> bool {
        let is_the_key = self.weights.uses_g() && self.weights.uses_h();
        self.fits(quantity, written, facts)
            || quantity == F && !is_the_key && facts.h.is_some_and(|h| self.equal(written, facts.g.plus(h).into()))
    }

    fn first_misfit(&self, claims: impl ExactSizeIterator<Item = (Quantity, Number)>, facts: &Facts) -> Option<Misfit> {
        let is_alone = claims.len() == 1;
        let mut wrong = claims.filter(|&(quantity, written)| {
            !if is_alone {
                self.fits(quantity, written, facts)
            } else {
                self.fits_among_others(quantity, written, facts)
            }
        });
        wrong.next().map(|(quantity, written)| Misfit::Figure(quantity, written))
    }

    fn bare_misfit(&self, reading: [Quantity; 3], entry: &Written, facts: &Facts) -> Option<Misfit> {
        self.first_misfit(reading.into_iter().zip(entry.numbers.iter().copied()), facts)
    }

    fn named(entry: &Written, cost: Quantity) -> impl ExactSizeIterator<Item = (Quantity, Number)> {
        entry
            .named
            .iter()
            .map(move |&(quantity, number)| (if quantity == Quantity::Cost { cost } else { quantity }, number))
    }

    /// Whether the two numbers of `A(1,340)` are one that fits.
    fn fits_in_thousands(&self, entry: &Written, facts: &Facts) -> bool {
        matches!(entry.numbers[..], [thousands, rest] if thousands >= Number::whole(1) && rest < Number::whole(1000) && {
            let whole = thousands.times(Number::whole(1000)).plus(rest);
            self.bare[0].all().any(|reading| self.fits(reading[0], whole, facts))
        })
    }

    /// The g and the h that a sum states.
    fn parts(terms: Terms, sum: &Sum) -> (Number, Option<Number>) {
        let h = match terms {
            Terms::GThenH => sum.terms.last(),
            Terms::HThenG => sum.terms.first(),
            Terms::Edges => None,
        };
        let g_terms =
            &sum.terms[usize::from(terms == Terms::HThenG)..sum.terms.len() - usize::from(terms == Terms::GThenH)];
        (g_terms.iter().copied().fold(Number::ZERO, Number::plus), h.copied())
    }

    fn sum_misfit(&self, terms: Terms, sum: &Sum, facts: &Facts) -> Option<Misfit> {
        let (g, h) = Figures::parts(terms, sum);
        let misfit = self.first_misfit([(G, g), h.map_or((G, g), |h| (H, h))].into_iter(), facts);
        let is_the_last_edge = |term: &Number| self.equal(*term, facts.edge.into());
        if misfit.is_none()
            && terms == Terms::Edges
            && !sum.terms.last().is_some_and(is_the_last_edge)
            && !sum.terms.first().is_some_and(is_the_last_edge)
        {
            return Some(Misfit::Figure(G, g));
        }
        // In wA*, `3+4=11` names g and h and then gives the key.
        let adds_up = self.equal(sum.total(), sum.of_terms())
            && (!self.weights.uses_g()
                || terms != Terms::Edges && !self.weights.uses_h()
                || self.fits(Key, sum.total(), facts));
        let is_weighted = self.weights.uses_g()
            && self.weights.uses_h()
            && self.weights != Weights::F
            && sum.stated.is_some_and(|total| self.fits(Key, total, facts));
        misfit.or_else(|| match sum.stated {
            _ if adds_up || is_weighted => None,
            Some(total) if total != sum.of_terms() => Some(Misfit::Arithmetic(sum.clone())),
            _ => Some(Misfit::Figure(Key, sum.total())),
        })
    }

    /// What is wrong under the likeliest reading, unless some reading that is still open fits.
    pub fn misfit(&self, entry: &Written, facts: &Facts) -> Option<Misfit> {
        let is_just_the_key = |number: &Number| Some(*number) == facts.key && self.bare[0].readings[0][0] == Key;
        if entry.named.is_empty()
            && entry.sum.is_none()
            && entry.numbers.len() <= 1
            && entry.numbers.iter().all(is_just_the_key)
        {
            return None;
        }
        // Many programs put the start on OPEN with 0, whatever its h.
        if facts.parent.is_none() && entry.numbers == [Number::ZERO] && entry.named.is_empty() && entry.sum.is_none() {
            return None;
        }
        fn unless_one_fits(mut misfits: impl Iterator<Item = Option<Misfit>>) -> Option<Misfit> {
            misfits.next()?.filter(|_| misfits.all(|misfit| misfit.is_some()))
        }
        let bare =
            entry.numbers.len().checked_sub(1).filter(|_| !self.fits_in_thousands(entry, facts)).and_then(|form| {
                unless_one_fits(self.bare[form].all().map(|reading| self.bare_misfit(reading, entry, facts)))
            });
        let sum = || {
            entry
                .sum
                .as_ref()
                // Where h is 0, it may be left out.
                .filter(|sum| facts.h != Some(Cost::ZERO) || self.sum_misfit(Terms::Edges, sum, facts).is_some())
                .and_then(|sum| unless_one_fits(self.terms.all().map(|terms| self.sum_misfit(terms, sum, facts))))
        };
        bare.or_else(sum).or_else(|| {
            unless_one_fits(self.cost.all().map(|cost| self.first_misfit(Figures::named(entry, cost), facts)))
        })
    }

    /// Learns from an entry that is right.
    pub fn settle(&mut self, entry: &Written, facts: &Facts) {
        if let Some(form) = entry.numbers.len().checked_sub(1).filter(|&form| self.bare[form].count > 1) {
            let before = *self;
            self.bare[form].narrow(|reading| before.bare_misfit(reading, entry, facts).is_none());
        }
        if !entry.named.is_empty() && self.cost.count > 1 {
            let before = *self;
            self.cost.narrow(|cost| before.first_misfit(Figures::named(entry, cost), facts).is_none());
        }
        if let Some(sum) = entry.sum.as_ref().filter(|_| self.terms.count > 1) {
            let before = *self;
            self.terms.narrow(|terms| before.sum_misfit(terms, sum, facts).is_none());
        }
    }

    /// What an entry's numbers are taken to say.
    pub fn claims(&self, entry: &Written) -> Vec<(Quantity, Number)> {
        let mut claims: Vec<_> = Figures::named(entry, self.cost.readings[0]).collect();
        if let Some(form) = entry.numbers.len().checked_sub(1) {
            claims.extend(self.bare[form].readings[0].into_iter().zip(entry.numbers.iter().copied()));
        }
        if let Some(sum) = &entry.sum {
            let (g, h) = Figures::parts(self.terms.readings[0], sum);
            claims.push((G, g));
            claims.extend(h.map(|h| (H, h)));
            claims.extend(Some((F, sum.total())).filter(|_| h.is_some() == self.weights.uses_h()));
        }
        claims
    }

    /// The g and the key that follow from a wrong entry. A written key implies g = key − w·h.
    pub fn implied(&self, entry: &Written, facts: &Facts) -> (Cost, Number) {
        let claims = self.claims(entry);
        let said = |wanted: &[Quantity]| claims.iter().find(|claim| wanted.contains(&claim.0)).map(|claim| claim.1);
        let h = said(&[H]).or(facts.h.map(Number::from)).unwrap_or_default();
        let key = match (self.weights.uses_g(), self.weights.uses_h()) {
            (false, _) => said(&[H]).or(said(&[Key, F])),
            (true, false) => said(&[G]).or(said(&[Key, F])),
            (true, true) => said(&[Key, F]),
        };
        let from_key = key
            .filter(|key| self.weights.uses_g() && !key.is_infinite() && !h.is_infinite())
            .map(|key| key.minus(self.weights.share_of_h(h)));
        let g = said(&[G]).or(from_key).map_or(facts.g, Number::nearest_cost);
        let g = g.clamp(Cost::whole(-1_000_000_000_000), Cost::whole(1_000_000_000_000));
        (g, key.unwrap_or_else(|| self.weights.key(g.into(), h)))
    }

    /// Whether the entry shows its key, or the g and the h that make it.
    pub fn shows_key(&self, entry: &Written) -> bool {
        let claims = self.claims(entry);
        let has = |quantity| claims.iter().any(|claim| claim.0 == quantity);
        !self.has_keys || has(Key) || has(F) || (has(G) || !self.weights.uses_g()) && (has(H) || !self.weights.uses_h())
    }
}
