//! Options that users choose by name, in every interface alike.

/// A name that is none of an option's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {}", known.join(", "))]
pub struct UnknownName {
    /// What was asked for.
    pub found: String,
    /// What there is.
    pub known: &'static [&'static str],
}

/// Declares an enum with a name for each variant, and perhaps aliases, in any letter case. The first variant
/// is the default.
#[macro_export]
macro_rules! named_enum {
    ($(#[$doc:meta])* $enum:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $enum {
            /// Every choice.
            pub const ALL: &[$enum] = &[$($enum::$variant),+];
            /// Every choice's name.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The name that users know it by.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl Default for $enum {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text.to_lowercase().as_str() {
                    $($name $(| $alias)* => Ok($enum::$variant),)+
                    _ => Err($crate::UnknownName { found: text.into(), known: Self::NAMES }),
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
