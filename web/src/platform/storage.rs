use crate::state::Storage;
use web_sys::window;

/// One of the browser's storages. If that is blocked, it holds nothing and takes nothing.
pub struct WebStorage(Option<web_sys::Storage>);

impl WebStorage {
    pub fn shared() -> Self {
        Self(window().and_then(|window| window.local_storage().ok()?))
    }

    pub fn of_this_tab() -> Self {
        Self(window().and_then(|window| window.session_storage().ok()?))
    }
}

impl Storage for WebStorage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..).map_while(|nth| storage.key(nth).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    fn remove(&self, key: &str) {
        let _ = self.0.as_ref().map(|storage| storage.remove_item(key));
    }
}
