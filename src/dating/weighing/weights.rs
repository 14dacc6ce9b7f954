//! All that the method learns about weighing evidence, as opposed to about a period.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::dating::evidence::Panel;
use crate::dating::network::Network;

/// Learned across the open corpora by `examples/learn_weights`.
static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
    postcard::from_bytes(include_bytes!("../../../assets/dating/weights.bin"))
        .expect("the built-in weights are well formed")
});

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Weights {
    pub(in crate::dating) links: Network,
    pub(in crate::dating) evidence: Panel,
    pub(in crate::dating) networks: Networks,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Networks {
    pub first_round: Network,
    pub second_round: Network,
    pub fine: Network,
    pub familiarity: Network,
    /// For the years of all history, which no one collection can train.
    pub years: Network,
}

impl Weights {
    /// Where every collection starts, and where one with few dated articles stays.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Moves this share of the way to weights that were fitted to one collection, starting from these.
    pub fn approach(&mut self, fitted: &Self, share: f32) {
        let Networks { first_round, second_round, fine, familiarity, years: _ } = &mut self.networks;
        first_round.approach(&fitted.networks.first_round, share);
        second_round.approach(&fitted.networks.second_round, share);
        fine.approach(&fitted.networks.fine, share);
        familiarity.approach(&fitted.networks.familiarity, share);
        self.links.approach(&fitted.links, share);
        self.evidence.calendar.in_period.approach(&fitted.evidence.calendar.in_period, share);
    }
}
