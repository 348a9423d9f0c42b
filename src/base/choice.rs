//! Enums whose values have one spelling everywhere.

/// Declares a choice that the command line, JSON and message ids all spell the same way.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $id:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$each])* #[value(name = $id)] #[serde(rename = $id)] $variant,)+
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
    };
}
pub(crate) use choice;
