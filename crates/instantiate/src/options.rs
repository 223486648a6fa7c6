//! The options of the instantiation engine. A model is claimed only after the checker has
//! evaluated it, whatever they are.

use plica_options::{choice, options};

const TOPIC: &str = "Instantiation engine";

options! {
    /// How the instantiation engine searches.
    pub struct Options {
        /// Instances of at most this cost are made before any decision. The cost of an instance is the generation of its matched terms plus its quantifier's weight. The threshold rises whenever the assignment is complete.
        #[option("eager_cost", TOPIC, complete = _)]
        eager_cost: u32 = [2, 0, 1, 3, 4, 6, 10, 20],
        /// Return to `eager_cost` after each conflict, so that only the present branch gets costlier instances.
        #[option("reset_cost", TOPIC, complete = _)]
        resets_cost: bool = [false, true],
        /// A quantifier's instances cost 1 more each time their number in the branch doubles, from this number on. 0 is never.
        #[option("throttle", TOPIC, complete = _)]
        throttle_count: u32 = [32, 0, 4, 8, 16, 128, 512],
        /// The weight of a learned model's cost, in percent, against the default cost.
        #[option("instance_model", TOPIC, complete = _)]
        model_percent: u32 = [100, 0, 50, 75],
        /// An axiom's instances cost 1 more for each SInE level from the goal after the first, up to this many.
        #[option("relevance_cost", TOPIC, complete = _)]
        max_relevance_cost: u32 = [0, 1, 2, 4],
        /// Which terms of a quantifier's body become triggers.
        #[option("triggers", TOPIC, complete = _)]
        trigger_selection: TriggerSelection = [TriggerSelection::Minimal, TriggerSelection::Maximal, TriggerSelection::All],
        /// Also infer triggers for a quantifier that has `:pattern` attributes, at this further cost. 0 is never.
        #[option("beyond_patterns", TOPIC, complete = _)]
        inferred_trigger_cost: u32 = [0, 1, 2, 4],
        /// The further cost of a match by several terms, or by a trigger that can start a matching loop.
        #[option("multi_cost", TOPIC, complete = _)]
        multi_trigger_cost: u32 = [1, 0, 2, 4],
        /// Infer multi-patterns for a quantifier in which no one term has all variables.
        #[option("multi_triggers", TOPIC, complete = _)]
        infers_multi_triggers: bool = [true, false],
        /// Match a term only once the cost threshold admits its instances.
        #[option("lazy_matching", TOPIC, complete = _)]
        defers_matching: bool = [true, false],
        /// When the assignment is complete, make the waiting instances that its model falsifies before raising the cost threshold.
        #[option("promote", TOPIC, complete = _)]
        promotes_falsified: bool = [false, true],
        /// Which quantifiers are searched for instances that the candidate model falsifies.
        #[option("model_based", TOPIC, complete = _)]
        model_based: Enumeration = [Enumeration::Triggerless, Enumeration::All, Enumeration::Off],
        /// Match `f(x + c)` against `f(t)` by solving for `x`.
        #[option("offsets", TOPIC, complete = _)]
        solves_offsets: bool = [true, false],
        /// Evaluate each instance in the e-graph first: drop it if it is true, and make it at once if it is false.
        #[option("conflicts", TOPIC, complete = _)]
        is_conflict_driven: bool = [true, false],
        /// Which quantifiers are also instantiated with known terms, without a match.
        #[option("enumerate", TOPIC, complete = Enumeration::Triggerless | Enumeration::All)]
        enumeration: Enumeration = [Enumeration::Triggerless, Enumeration::All, Enumeration::Off],
        /// Prove a universally quantified goal by induction on this variable, counting those of recursive datatypes first and then integers. 0 is never.
        #[option("induction", TOPIC, complete = _)]
        induction_variable: u32 = [0, 1, 2, 3],
        /// Split on whether two arrays or functions are equal, if that makes their applications congruent and this cost above their generation is admitted. If 0, that waits until matching ends.
        #[option("extensionality_cost", TOPIC, complete = _)]
        extensionality_cost: u32 = [0, 1, 2, 3],
        /// How case splits are chosen.
        #[option("decide", TOPIC, complete = _)]
        decisions: Decisions = [Decisions::Activity, Decisions::First, Decisions::Last],
        /// Before costlier instances, split on all equalities between arguments that have the same number as their value, and not only on those that congruence needs.
        #[option("all_equalities", TOPIC, complete = _)]
        splits_all_equalities: bool = [false, true],
    }
}

choice! {
    /// A rule for inferring triggers.
    pub enum TriggerSelection {
        /// The smallest terms that have all variables.
        Minimal = "minimal",
        /// The largest terms that have all variables.
        Maximal = "maximal",
        /// Every term that has all variables, and multi-patterns beside them.
        All = "all",
    }
}

choice! {
    /// The quantifiers that a method of instantiation without matches applies to.
    pub enum Enumeration {
        /// Quantifiers without triggers, and the others once E-matching finds nothing new.
        Triggerless = "triggerless",
        /// All quantifiers.
        All = "all",
        /// None.
        Off = "off",
    }
}

choice! {
    /// A decision heuristic.
    pub enum Decisions {
        /// VSIDS among the relevant atoms, and then as `first`.
        Activity = "activity",
        /// The first open case of the oldest open disjunction of the lowest generation.
        First = "first",
        /// Its last open case.
        Last = "last",
    }
}
