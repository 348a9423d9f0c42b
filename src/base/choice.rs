//! Enums whose values have one spelling everywhere.

/// A choice that can be read from a user's text.
pub(crate) trait Choice: Copy + 'static {
    /// Every value, with its id and then any other names that a user may type for it.
    const NAMES: &[(Self, &[&str])];

    /// Case is ignored.
    fn named(text: &str) -> Option<Self> {
        let is_meant = |name: &&str| name.eq_ignore_ascii_case(text);
        Self::NAMES.iter().find(|(_, names)| names.iter().any(is_meant)).map(|&(value, _)| value)
    }

    fn ids() -> Vec<&'static str> {
        Self::NAMES.iter().map(|(_, names)| names[0]).collect()
    }
}

/// Declares a choice that the command line, JSON and message ids all spell the same way.
///
/// In `Python = "python" | "py"`, the first name is the id. Options and lessons take the others too.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $id:literal $(| $alias:literal)*,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum $name {
            $(
                $(#[$each])*
                #[cfg_attr(feature = "cli", value(name = $id $(, alias = $alias)*))]
                #[serde(rename = $id)]
                $variant,
            )+
        }

        impl $name {
            /// Every value.
            #[allow(dead_code, reason = "not every choice is listed")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name used on the command line and in JSON.
            #[allow(dead_code, reason = "not every choice is shown")]
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)+ }
            }
        }

        impl $crate::base::choice::Choice for $name {
            const NAMES: &[(Self, &[&str])] = &[$((Self::$variant, &[$id $(, $alias)*])),+];
        }
    };
}
pub(crate) use choice;
