//! What the browser page asks of the library.
