//! The workloads behind docs/performance.md. Natively, `raftlens-bench NAME` prints one's
//! figures; in a browser, `measure(NAME)` returns them.

mod bare;
mod logs;
mod trials;
mod workloads;

#[cfg(target_arch = "wasm32")]
mod platform {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = performance)]
    extern "C" {
        pub fn now() -> f64;
    }

    #[wasm_bindgen]
    pub fn measure(name: &str) -> String {
        super::workloads::measure(name)
    }

    /// The page that runs a workload reads the wasm's memory itself.
    pub fn peak_memory() -> String {
        String::new()
    }

    pub fn main() {}
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub fn now() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64() * 1000.0
    }

    /// The most that this process has had resident, where Linux tells.
    pub fn peak_memory() -> String {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
        kibibytes.map(|kibibytes| format!("; peak memory {:.0} MB", kibibytes * 1024.0 / 1e6)).unwrap_or_default()
    }

    pub fn main() {
        std::env::args().skip(1).for_each(|name| println!("{}", super::workloads::measure(&name)));
    }
}

fn main() {
    platform::main();
}
