use strum::VariantArray;

/// An enum whose variants each have one word in scripts and JSON.
pub trait Keyword: Copy + VariantArray + Into<&'static str> {
    const ALL: &[Self] = Self::VARIANTS;

    fn word(self) -> &'static str {
        self.into()
    }

    fn words() -> Vec<&'static str> {
        Self::ALL.iter().map(|keyword| keyword.word()).collect()
    }
}

impl<T: Copy + VariantArray + Into<&'static str>> Keyword for T {}
