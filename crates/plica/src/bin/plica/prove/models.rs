//! The flags of `plica prove` that request finite models or the saturated set.

use anyhow::{Context, ensure};
use plica::{ModelQuery, Problem};
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct ModelFlags {
    /// Search only for finite models of these sizes, such as 4, 2..6 or key=3..; may be repeated
    #[arg(long, value_name = "[SORT=]RANGE", value_parser = parse_size_bound)]
    domain_size: Vec<SizeBound>,
    /// Search only for finite models, and print this many that are not isomorphic
    #[arg(long, value_name = "N|all", value_parser = parse_model_count)]
    finite_models: Option<usize>,
    /// Print the saturated clause set, if the given-clause engine saturates
    #[arg(long, conflicts_with_all = ["domain_size", "finite_models"])]
    pub saturated_set: bool,
}

#[derive(Clone)]
struct SizeBound {
    /// `None` for every sort that has no bound of its own.
    sort_name: Option<String>,
    sizes: RangeInclusive<u32>,
}

impl ModelFlags {
    /// Whether the flags restrict the run to the finite model finder.
    pub fn requests_models(&self) -> bool {
        !self.domain_size.is_empty() || self.finite_models.is_some()
    }

    /// `None` unless the flags [request models](Self::requests_models).
    pub fn build_query(&self, problem: &Problem) -> anyhow::Result<Option<ModelQuery>> {
        if !self.requests_models() {
            return Ok(None);
        }
        ensure!(
            problem.typed.is_none(),
            "--domain-size and --finite-models need a first-order problem without theories or formulas as terms"
        );
        let signature = &problem.context.signature;
        let list_sorts = || signature.sorts().skip(1);
        let mut query =
            ModelQuery { model_count: self.finite_models.unwrap_or(1), ..ModelQuery::default() };
        for bound in self.domain_size.iter().filter(|bound| bound.sort_name.is_none()) {
            query.size_bounds.extend(list_sorts().map(|sort| (sort, bound.sizes.clone())));
        }
        for SizeBound { sort_name, sizes } in &self.domain_size {
            let Some(name) = sort_name else { continue };
            let sort = list_sorts().find(|&sort| signature.sort_name(sort) == name);
            let sort =
                sort.with_context(|| format!("--domain-size: the problem has no sort `{name}`"))?;
            query.size_bounds.insert(sort, sizes.clone());
        }
        Ok(Some(query))
    }
}

fn parse_size_bound(text: &str) -> Result<SizeBound, &'static str> {
    let (sort_name, range) =
        text.rsplit_once('=').map_or((None, text), |(name, range)| (Some(name.to_owned()), range));
    let parse_end =
        |end: &str, default: u32| if end.is_empty() { Ok(default) } else { end.parse() };
    let ends = match range.split_once("..") {
        Some((min, max)) => (parse_end(min, 1), parse_end(max, u32::MAX)),
        None => (range.parse(), range.parse()),
    };
    match ends {
        (Ok(min @ 1..), Ok(max)) if min <= max => Ok(SizeBound { sort_name, sizes: min..=max }),
        _ => {
            Err("expected a positive size or a non-empty range of them, such as 4, 2..6 or key=3..")
        }
    }
}

fn parse_model_count(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(count @ 1..) => Ok(count),
        _ if text == "all" => Ok(usize::MAX),
        _ => Err("expected a positive integer or `all`"),
    }
}
