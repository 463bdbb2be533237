//! What is unfair or ambiguous in an exercise.

use crate::search::{Algorithm, Course, Setting};

/// Whether a student has been told this rule. A named course settles every rule but the order of children and
/// of ties, which textbooks leave open unless they say otherwise. The standard course settles them all.
pub(super) fn is_stated(rule: Setting, course: Option<&Course>, settings: &[Setting], algorithm: Algorithm) -> bool {
    let by_the_course = |course: &Course| {
        course == Course::STANDARD
            || !matches!(rule, Setting::Ties(_) | Setting::Children(_))
            || course.settings_for(algorithm).any(|set| set.same_key(rule))
    };
    course.is_some_and(by_the_course) || settings.iter().any(|set| set.same_key(rule))
}
