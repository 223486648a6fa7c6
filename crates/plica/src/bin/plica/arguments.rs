//! The flags that several subcommands share.

use crate::input;
use crate::slurm::Scheduler;
use clap::Args;
use plica::{Engine, Equality, Model, Strategy, StrategyConstraints};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The flags that `prove` takes, and that `bench` passes on to it.
#[derive(Args)]
pub struct SearchFlags {
    /// Wall-clock limit, start-up and proof check included, or 0 for none
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub time: Duration,
    /// Limit on the search's own work; the same effort gives the same search on any machine
    #[arg(long, value_name = "TICKS")]
    pub effort: Option<u64>,
    /// Memory limit [default: 4096, or less under an address-space limit]
    #[arg(long, value_name = "MiB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: Option<u32>,
    /// Threads to spread the schedule over
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub cores: u16,
    /// Random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Use this model from `plica learn` instead of the built-in one [env: PLICA_MODEL]
    #[arg(long, value_name = "FILE", conflicts_with = "no_model")]
    model: Option<PathBuf>,
    /// Use no model: the standard schedule and hand-written heuristics
    #[arg(long)]
    pub no_model: bool,
    /// Keep the model's strategies, but score clauses by hand-written rules
    #[arg(long)]
    pub unguided: bool,
    #[command(flatten)]
    pub constraints: ConstraintFlags,
    /// Run one strategy instead of a schedule, such as order=lpo,split=off
    #[arg(long, value_name = "TEXT")]
    pub strategy: Option<Strategy>,
    /// Also print the statistics of each slice
    #[arg(long)]
    pub stats: bool,
}

/// The flags that constrain every slice of a run.
#[derive(Args, Clone, Copy, Debug)]
pub struct ConstraintFlags {
    /// Use only this engine: saturation, tableau, instantiation or finite
    #[arg(long)]
    engine: Option<Engine>,
    /// Handle equality only in this way: builtin or axioms
    #[arg(long)]
    equality: Option<Equality>,
}

impl From<ConstraintFlags> for StrategyConstraints {
    fn from(ConstraintFlags { engine, equality }: ConstraintFlags) -> Self {
        Self { engine, equality }
    }
}

/// The flags that spread attempts over cores or nodes.
#[derive(Args)]
pub struct ParallelFlags {
    /// Attempts to run at a time; on a cluster, the tasks of each job array
    #[arg(long, value_name = "N", default_value_t = get_default_job_count(), value_parser = clap::value_parser!(u16).range(1..))]
    pub jobs: u16,
    /// Run the attempts as job arrays; the nodes must see this program, the problems and the working directory
    #[arg(long)]
    pub cluster: Option<Scheduler>,
}

impl SearchFlags {
    /// The model from `model_file`, or else the built-in one if `loads_built_in` and `--no-model` is
    /// not set. The string identifies the model for the output.
    pub fn load_model(&self, loads_built_in: bool) -> anyhow::Result<(Option<Arc<Model>>, String)> {
        Ok(match self.model_file() {
            Some(path) => {
                let (model, fingerprint) = input::load_identified_model(&path)?;
                (Some(Arc::new(model)), fingerprint)
            }
            None if self.no_model => (None, "none".to_owned()),
            None => (loads_built_in.then(Model::built_in), "built-in".to_owned()),
        })
    }

    /// Whether the flags select the built-in model.
    pub fn uses_built_in_model(&self) -> bool {
        !self.no_model && self.model_file().is_none()
    }

    /// The value of `--model`, or else of `$PLICA_MODEL`.
    pub fn model_file(&self) -> Option<PathBuf> {
        let inherited =
            std::env::var_os("PLICA_MODEL").filter(|path| !path.is_empty() && !self.no_model);
        self.model.clone().or(inherited.map(PathBuf::from))
    }

    /// The same flags, as arguments for another process.
    pub fn to_arguments(&self) -> Vec<OsString> {
        let valued: [(&str, Option<OsString>); 9] = [
            ("--time=", Some(self.time.as_secs_f64().to_string().into())),
            ("--effort=", self.effort.map(|effort| effort.to_string().into())),
            ("--memory=", self.memory.map(|memory| memory.to_string().into())),
            ("--cores=", Some(self.cores.to_string().into())),
            ("--seed=", Some(self.seed.to_string().into())),
            ("--model=", self.model_file().map(OsString::from)),
            ("--engine=", self.constraints.engine.map(|engine| engine.to_string().into())),
            ("--equality=", self.constraints.equality.map(|equality| equality.to_string().into())),
            ("--strategy=", self.strategy.map(|strategy| strategy.to_string().into())),
        ];
        let switches =
            [("--no-model", self.no_model), ("--unguided", self.unguided), ("--stats", self.stats)];
        let switches = switches.map(|(flag, is_on)| (flag, is_on.then(OsString::new)));
        valued
            .into_iter()
            .chain(switches)
            .filter_map(|(flag, value)| Some([flag.into(), value?].into_iter().collect()))
            .collect()
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    const MAX_SECONDS: f64 = 1e9;
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let duration = seconds.map(|seconds| {
        Duration::from_secs_f64(if seconds == 0.0 { MAX_SECONDS } else { seconds.min(MAX_SECONDS) })
    });
    duration.ok_or_else(|| "expected a number of seconds, such as 5 or 0.5".to_owned())
}

/// The number of cores, up to 1024.
fn get_default_job_count() -> u16 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(1024) as u16)
}
