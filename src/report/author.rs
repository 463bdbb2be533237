//! The wording of `new` and `lint`.
