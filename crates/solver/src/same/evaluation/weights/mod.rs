//! The trained networks, each read when a search first needs it.

use std::sync::LazyLock;

use super::network::Network;

#[cfg(not(feature = "supplied-network"))]
macro_rules! weights {
    ($file:literal) => {
        include_bytes!($file)
    };
}

#[cfg(feature = "supplied-network")]
macro_rules! weights {
    ($file:literal) => {
        &SUPPLIER.get().expect("`supply_network` comes first")($file)
    };
}

pub static FEW_COLORS: LazyLock<Network> = LazyLock::new(|| read(weights!("few-colors.bin")));
pub static MANY_COLORS: LazyLock<Network> = LazyLock::new(|| read(weights!("many-colors.bin")));

#[cfg(feature = "supplied-network")]
static SUPPLIER: std::sync::OnceLock<fn(&str) -> Vec<u8>> = std::sync::OnceLock::new();

/// Says how to get a file of this folder by its name.
#[cfg(feature = "supplied-network")]
pub fn supply_network(fetch: fn(&str) -> Vec<u8>) {
    SUPPLIER.get_or_init(|| fetch);
}

fn read(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the weights have the length of a network")
}
