//! Speed, as ratios measured side by side.

mod engine;

fn main() {
    engine::run();
}
