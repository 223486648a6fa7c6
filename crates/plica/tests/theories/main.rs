//! Theory reasoning and higher-order logic, tested through the text of problems and sessions.

mod generator;
mod higher_order;
mod mutation;
mod oracle;
mod quantifiers;
mod random;
mod semantics;
mod z3;
