//! The errors of the proof checker.

/// The reason why a proof or a model was rejected.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CheckError {
    /// The text is not first-order TSTP.
    #[error(transparent)]
    Parse(#[from] plica_tptp::Error),
    /// No step derives `$false`.
    #[error("the proof does not derive $false")]
    NoRefutation,
    /// A symbol does not have the type that the problem gives it.
    #[error("`{0}` has one type in the problem and another in the proof")]
    TypeMismatch(String),
    /// The proof has a distinct object or numeral that the problem lacks, in a sort of the problem.
    /// That would assume a larger domain than the problem does.
    #[error("`{0}` is a distinct object or numeral that does not occur in the problem")]
    UnknownDistinctObject(String),
    /// A step is invalid.
    #[error("step {step} is invalid: {reason}")]
    Invalid {
        /// The step's name.
        step: String,
        /// The check that failed.
        reason: String,
    },
    /// A step cannot be checked: its rule is unknown, it lacks bindings, or it exceeds the work
    /// budget.
    #[error("step {step} is not verified: {reason}")]
    NotVerified {
        /// The step's name.
        step: String,
        /// Why the step cannot be checked.
        reason: String,
    },
    /// An interpretation is not a model of the problem, for this reason.
    #[error("{0}")]
    InvalidModel(String),
    /// An interpretation cannot be checked, for this reason.
    #[error("the model is not verified: {0}")]
    ModelNotVerified(String),
}

impl CheckError {
    /// A rule or a syntax that the parser does not know leaves a proof unverified.
    pub(crate) fn from_parse_error(error: plica_tptp::Error) -> Self {
        match error.kind() {
            plica_tptp::ReadErrorKind::Inappropriate => {
                Self::NotVerified { step: "in the text".to_owned(), reason: error.to_string() }
            }
            _ => error.into(),
        }
    }
}

pub type CheckResult<T = ()> = Result<T, StepError>;

/// The reason why a step was rejected. A plain message converts to `Invalid`.
#[derive(PartialEq, Eq)]
pub enum StepError {
    Invalid(String),
    NotVerified(String),
}

impl<T: Into<String>> From<T> for StepError {
    fn from(reason: T) -> Self {
        Self::Invalid(reason.into())
    }
}

impl StepError {
    pub fn into_check_error(self, step: String) -> CheckError {
        match self {
            Self::Invalid(reason) => CheckError::Invalid { step, reason },
            Self::NotVerified(reason) => CheckError::NotVerified { step, reason },
        }
    }
}

/// Returns `StepError::Invalid(reason)` unless `condition` holds.
pub fn require(condition: bool, reason: &str) -> CheckResult {
    if condition { Ok(()) } else { Err(reason.into()) }
}
