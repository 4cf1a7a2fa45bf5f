//! The workloads behind docs/performance.md. Natively, `raftlens-bench NAME` prints one's
//! figures; in a browser, `measure(NAME)` returns them.

mod bare;
mod workloads;

#[cfg(target_arch = "wasm32")]
mod host {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = performance)]
    extern "C" {
        pub fn now() -> f64;
    }

    #[wasm_bindgen]
    pub fn measure(name: &str) -> String {
        super::workloads::measure(name)
    }

    pub fn main() {}
}

#[cfg(not(target_arch = "wasm32"))]
mod host {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub fn now() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64() * 1000.0
    }

    pub fn main() {
        std::env::args().skip(1).for_each(|name| println!("{}", super::workloads::measure(&name)));
    }
}

fn main() {
    host::main();
}
