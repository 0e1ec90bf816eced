//! How a key is declared, once, for parsing, `--set`, sweeps, the window and the reference page.

use std::sync::Arc;

use crate::brain::BrainKind;
use crate::config::{Specimen, Value, ValueKind, plain};

/// A table of the world file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyTable {
    /// The keys above the first table.
    Top,
    World,
    /// `[plants]`, each `[foods.NAME]`, and either within a region.
    Plants,
    Blocks,
    /// `[critters]`, and each `[species.NAME]`.
    Critters,
    /// Each `[regions.NAME]`.
    Regions,
    Breed,
    Opening,
    /// Each `[[family]]`.
    Family,
    /// Each `[genes.NAME]`.
    Genes,
    /// Each `[genes.NAME.forms.NAME]`, and each region within it.
    Forms,
}

impl KeyTable {
    /// Those whose keys can be named without the name of a family or a gene.
    pub const ALL: [Self; 8] =
        [Self::Top, Self::World, Self::Plants, Self::Blocks, Self::Critters, Self::Regions, Self::Breed, Self::Opening];

    pub fn name(self) -> &'static str {
        ["", "world", "plants", "blocks", "critters", "regions", "breed", "opening", "family", "genes", "forms"]
            [self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = plain(name);
        Self::ALL[1..].iter().copied().find(|table| table.name() == name)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub table: KeyTable,
    pub name: &'static str,
    pub kind: ValueKind,
    pub default: fn() -> Value,
    pub help: &'static str,
    /// Whether it can change in a living world.
    pub live: bool,
    /// Whether it is beyond the basic world, and so is shown only where it is used or asked for.
    pub is_extra: bool,
}

/// The Rust type of a key. A value has passed its key's [`ValueKind`] before it is read.
pub(in crate::config) trait Field: Sized {
    fn value(&self) -> Value;
    fn read(value: &Value) -> Option<Self>;
}

/// Declares a table: a struct with a field for each key, and the list of those keys.
macro_rules! table {
    ($(#[$meta:meta])* $name:ident in $table:ident $(, with $extra:ident: $extra_type:ty)* {
        $($(#[doc = $help:literal])+ $when:ident $key:ident: $type:ty = $default:expr, $kind:expr $(, $marked:ident)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $(pub $extra: $extra_type,)*
            $($(#[doc = $help])+ pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($extra: Default::default(),)* $($key: $default,)* }
            }
        }

        impl $name {
            pub(in crate::config) const KEYS: &[$crate::config::Key] = &[$($crate::config::Key {
                table: $crate::config::KeyTable::$table,
                name: stringify!($key),
                kind: $kind,
                default: || <$type as $crate::config::keys::declare::Field>::value(&$default),
                help: concat!($($help),+).trim_ascii(),
                live: table!(@$when),
                is_extra: table!(@extra $($marked)?),
            },)*];

            pub(in crate::config) fn get(&self, key: &str) -> Option<$crate::config::Value> {
                match key {
                    $(stringify!($key) => Some($crate::config::keys::declare::Field::value(&self.$key)),)*
                    _ => None,
                }
            }

            pub(in crate::config) fn set(&mut self, key: &str, value: &$crate::config::Value) {
                $(if let (stringify!($key), Some(value)) = (key, $crate::config::keys::declare::Field::read(value)) {
                    self.$key = value;
                })*
            }
        }
    };
    (@extra extra) => { true };
    (@extra) => { false };
    (@live) => { true };
    (@fixed) => { false };
}

/// Lets an enum be the type of a key, and names a [`ValueKind`] for it.
macro_rules! choice {
    ($kind:ident = $type:ident { $($variant:ident: $name:literal),+ $(,)? }) => {
        const $kind: $crate::config::ValueKind = $crate::config::ValueKind::Choice(&[$($name),+]);

        impl $crate::config::keys::declare::Field for $type {
            fn value(&self) -> $crate::config::Value {
                let names = [$(($type::$variant, $name)),+];
                $crate::config::Value::Text(names.iter().find(|(variant, _)| variant == self).map_or("", |named| named.1).into())
            }

            fn read(value: &$crate::config::Value) -> Option<Self> {
                match value.text()? {
                    $($name => Some($type::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

macro_rules! field {
    ($($type:ty: $variant:ident, $into:expr, $from:expr;)*) => {$(
        impl Field for $type {
            fn value(&self) -> Value {
                let into: fn(&Self) -> _ = $into;
                Value::$variant(into(self))
            }

            fn read(value: &Value) -> Option<Self> {
                let Value::$variant(inner) = value else { return None };
                Some(inner).and_then($from)
            }
        }
    )*};
}

field! {
    u8: Whole, |&n| n.into(), |&n| n.try_into().ok();
    u16: Whole, |&n| n.into(), |&n| n.try_into().ok();
    u32: Whole, |&n| n.into(), |&n| n.try_into().ok();
    u64: Whole, |&n| n as i64, |&n| n.try_into().ok();
    i32: Whole, |&n| n.into(), |&n| n.try_into().ok();
    f64: Real, |&x| x, |&x| Some(x);
    bool: Flag, |&flag| flag, |&flag| Some(flag);
    char: Text, |letter| letter.to_string().into(), |text| text.chars().next();
    Arc<str>: Text, Arc::clone, |text| Some(text.clone());
    Arc<[Arc<str>]>: Names, Arc::clone, |names| Some(names.clone());
    Arc<[Specimen]>: Genomes, Arc::clone, |genomes| Some(genomes.clone());
    Option<crate::hex::Area>: Area, |&area| area, |&area| Some(area);
    BrainKind: Text, |brain| brain.name().into(), |name| BrainKind::all().into_iter().find(|brain| brain.name() == &**name);
}

/// A food's reward, or `None` for the eater's own.
impl Field for Option<i32> {
    fn value(&self) -> Value {
        self.map_or_else(|| Value::Text(super::value::EATERS_REWARD.into()), |reward| reward.value())
    }

    fn read(value: &Value) -> Option<Self> {
        Some(i32::read(value))
    }
}
