//! Builds a model's schedule from the performance matrix.

use crate::PerformanceMatrix;
use crate::schedule_group::ScheduleGroup;
use plica_portfolio::{Engine, ProblemClass, Schedule, Slice, Strategy};

/// The total effort of the learned slices in one pass.
pub(crate) const HORIZON_TICKS: u64 = 150_000_000;
/// The total effort of the slices that k-NN selects from.
const KNN_POOL_TICKS: u64 = 4 * HORIZON_TICKS;
/// The least effort for guided standard slices, since easy problems say little about hard ones.
const MIN_GUIDED_STANDARD_TICKS: u64 = HORIZON_TICKS / 2;
/// The effort for unguided standard slices, in case the scorer misleads.
const UNGUIDED_STANDARD_TICKS: u64 = HORIZON_TICKS / 10;

/// Each problem class gets its group's slices, or the standard ones if it is in no group.
pub(crate) fn build_schedule(
    performance: &PerformanceMatrix,
    groups: &[ScheduleGroup],
    standard: &Schedule,
) -> Schedule {
    let mut schedule = Schedule { constraints: standard.constraints, ..Schedule::default() };
    let learned_slices: Vec<Vec<Slice>> = groups
        .iter()
        .map(|group| performance.build_greedy_schedule(&group.problems, KNN_POOL_TICKS))
        .collect();
    if standard.constraints.engine == Some(Engine::Instantiation) {
        // Classes and k-NN features come from the clause form, which this engine never computes.
        let learned = learned_slices.first().map_or(&[][..], Vec::as_slice);
        let slices = build_pass(learned, ProblemClass::Theories, standard);
        schedule.slices.extend(slices.into_iter().map(|slice| (None, slice)));
        return schedule;
    }
    for &class in ProblemClass::ALL {
        let group =
            groups.iter().zip(&learned_slices).find(|(group, _)| group.classes.contains(&class));
        let slices = match group {
            Some((_, learned)) if !learned.is_empty() => build_pass(learned, class, standard),
            // A run then takes the standard slices itself, and gives them the scorer.
            _ if class.needs_lowering() => Vec::new(),
            _ => standard.get_slices_for_class(class),
        };
        schedule.slices.extend(slices.into_iter().map(|slice| (Some(class), slice)));
    }
    // A k-NN entry has one bit per slice of the pool.
    let max_count = u128::BITS as usize / groups.len().max(1);
    schedule.knn_candidates =
        learned_slices.into_iter().flat_map(|slices| slices.into_iter().take(max_count)).collect();
    schedule
}

fn build_pass(learned: &[Slice], class: ProblemClass, standard: &Schedule) -> Vec<Slice> {
    let mut slices: Vec<Slice> = take_within(HORIZON_TICKS, learned.iter().copied()).collect();
    let remaining_ticks = HORIZON_TICKS - slices.iter().map(|slice| slice.effort).sum::<u64>();
    let default_slice = Slice {
        strategy: Strategy::default()
            .with_constraints(class.add_default_engine(standard.constraints)),
        effort: UNGUIDED_STANDARD_TICKS,
    };
    let standard = standard.get_slices_for_class(class);
    let guided =
        standard.iter().map(|&slice| Slice { strategy: slice.strategy.with_guidance(), ..slice });
    let guided_ticks = remaining_ticks.max(MIN_GUIDED_STANDARD_TICKS);
    slices.extend(take_within(guided_ticks, [default_slice].into_iter().chain(guided)));
    slices.extend(take_within(UNGUIDED_STANDARD_TICKS, standard.into_iter()));
    slices
}

/// Takes each slice, in order, that still fits into `ticks`.
fn take_within(mut ticks: u64, slices: impl Iterator<Item = Slice>) -> impl Iterator<Item = Slice> {
    slices.filter(move |slice| ticks.checked_sub(slice.effort).map(|rest| ticks = rest).is_some())
}
