//! Sorts as text.

use crate::write::quote_name;
use plica_logic::typed::{Signature, Sort, SortKind, with_stack_guard};

/// `sort`, in brackets if it is compound. `variable_names` overrides the names of the first type variables.
pub fn format_sort(signature: &Signature, sort: Sort, variable_names: &[&str]) -> String {
    let info = &signature[sort];
    let join_arguments = |separator| {
        let format = |&argument: &Sort| format_sort(signature, argument, variable_names);
        with_stack_guard(|| Vec::from_iter(info.arguments.iter().map(format)).join(separator))
    };
    match info.kind {
        SortKind::Variable(index) => {
            variable_names.get(index).map_or(&*info.name, |name| name).to_owned()
        }
        SortKind::Instance(_) => {
            format!("({} @ {})", quote_name(&info.name), join_arguments(" @ "))
        }
        SortKind::Tuple => format!("[{}]", join_arguments(",")),
        SortKind::Array { .. } if info.name.is_empty() => format!("({})", join_arguments(" > ")),
        _ if sort <= Sort::INDIVIDUAL => info.name.to_string(),
        _ => quote_name(&info.name),
    }
}
