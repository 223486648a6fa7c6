//! The model file: a safetensors container whose metadata entry `plica` is a JSON header. The
//! header's `version` selects the decoder, and only the latest format is written.

use super::fallback::{Fallback, MAX_FALLBACK_DEPTH, TrainingDistribution};
use super::{format_1, format_2};
use crate::{Model, write_atomically};
use plica_guide::{FoldingNetwork, NearestNeighborMixture, NetworkConfig, Panel};
use plica_logic::hash_combine;
use plica_net::{Vector, WIDTH};
use plica_options::Options;
use safetensors::tensor::{Metadata, SafeTensors};
use serde::Deserialize;
use std::fmt::Display;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// The format version that is written.
pub(super) const VERSION: u32 = 2;
/// The oldest format version that is read.
const MIN_VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 30;
pub(super) const HEADER_KEY: &str = "plica";

/// Why a model could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file has another format, or an unreadable header.
    #[error("it is not a Plica model, or it is truncated or corrupt ({0})")]
    NotAModel(String),
    /// A later release wrote it.
    #[error("it has format version {0} and this release reads up to {VERSION}; upgrade Plica")]
    VersionTooNew(u32),
    /// Its format version precedes all that this release reads.
    #[error(
        "it has format version {0} and this release reads from {MIN_VERSION}; run `plica learn` again"
    )]
    VersionTooOld(u32),
    /// It has a scorer for an engine or a feature layout that this release does not support.
    #[error(
        "its scorer for engine `{engine}` has the unsupported feature layout {feature_layout}; upgrade Plica"
    )]
    UnsupportedScorer {
        /// The engine's name.
        engine: String,
        /// The stored id of the feature layout.
        feature_layout: u32,
    },
    /// It was trained with other custom experts than were given.
    #[error("it needs a program that adds exactly these experts: {0:?}")]
    ExpertMismatch(Vec<String>),
    /// It is a model whose contents are corrupt.
    #[error("it is corrupt ({0})")]
    Corrupt(String),
}

impl ModelError {
    pub(super) fn from_corruption(cause: impl Display) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

/// A safetensors file whose tensor offsets have been validated.
pub(super) struct Container<'a> {
    pub bytes: &'a [u8],
    data_start: usize,
    metadata: Metadata,
}

impl<'a> Container<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let (header_length, metadata) = SafeTensors::read_metadata(bytes)
            .map_err(|cause| ModelError::NotAModel(cause.to_string()))?;
        Ok(Self { bytes, data_start: size_of::<u64>() + header_length, metadata })
    }

    pub fn parse_header<T: for<'de> Deserialize<'de>>(&self) -> Result<T, ModelError> {
        let json = self.metadata.metadata().as_ref().and_then(|entries| entries.get(HEADER_KEY));
        let json =
            json.ok_or_else(|| ModelError::NotAModel(format!("no metadata entry `{HEADER_KEY}`")))?;
        serde_json::from_str(json).map_err(ModelError::from_corruption)
    }

    /// The byte range of tensor `name` in the file.
    pub fn find_tensor_range(&self, name: &str) -> Option<Range<usize>> {
        let (start, end) = self.metadata.info(name)?.data_offsets;
        Some(self.data_start + start..self.data_start + end)
    }

    pub fn find_tensor(&self, name: &str) -> Option<&'a [u8]> {
        self.find_tensor_range(name).map(|range| &self.bytes[range])
    }
}

/// The decoding state that both formats share.
pub(super) struct Decoder<'a> {
    pub panel: &'a Panel,
    pub skips_checksum: bool,
    /// The number of models that enclose this one.
    pub depth: usize,
}

impl Decoder<'_> {
    pub fn decode_model(&self, bytes: &[u8]) -> Result<Model, ModelError> {
        #[derive(Deserialize)]
        struct VersionHeader {
            version: u32,
        }
        let container = Container::parse(bytes)?;
        match container.parse_header::<VersionHeader>()?.version {
            version @ ..MIN_VERSION => Err(ModelError::VersionTooOld(version)),
            MIN_VERSION => format_1::decode_model(&container, self),
            VERSION => format_2::decode_model(&container, self),
            version => Err(ModelError::VersionTooNew(version)),
        }
    }

    pub fn verify_checksum(&self, is_valid: impl FnOnce() -> bool) -> Result<(), ModelError> {
        if self.skips_checksum || is_valid() {
            Ok(())
        } else {
            Err(ModelError::from_corruption("its checksum does not match"))
        }
    }

    pub fn verify_custom_experts(&self, stored_names: Vec<String>) -> Result<(), ModelError> {
        if stored_names == self.panel.custom_expert_names() {
            Ok(())
        } else {
            Err(ModelError::ExpertMismatch(stored_names))
        }
    }

    pub fn decode_mixture(
        &self,
        case_names: Vec<String>,
        tensor: &[u8],
    ) -> Result<NearestNeighborMixture, ModelError> {
        let values: Vec<f32> =
            tensor.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect();
        let (value_count, case_count) = (values.len(), case_names.len());
        NearestNeighborMixture::from_parameters(self.panel.expert_count(), case_names, &values)
            .ok_or_else(|| {
                ModelError::Corrupt(format!(
                    "{value_count} mixture parameters do not match {case_count} solved problems"
                ))
            })
    }

    /// `model_file` is empty for the built-in model.
    pub fn decode_fallback(
        &self,
        distribution: TrainingDistribution,
        model_file: &[u8],
    ) -> Result<Fallback, ModelError> {
        if self.depth >= MAX_FALLBACK_DEPTH {
            return Err(ModelError::Corrupt(format!(
                "it nests more than {MAX_FALLBACK_DEPTH} starting models"
            )));
        }
        // The enclosing file's checksum covers `model_file`.
        let decoder = Self { skips_checksum: true, depth: self.depth + 1, ..*self };
        let model = (!model_file.is_empty()).then(|| decoder.decode_model(model_file));
        Ok(Fallback { distribution, model: model.transpose()?.map(Arc::new) })
    }
}

/// The concatenation of `row_tensors` has the network's parameter rows.
pub(super) fn decode_network(
    options: &str,
    row_tensors: &[&[u8]],
    key_tensor: &[u8],
) -> Result<FoldingNetwork, ModelError> {
    let decode_row = |bytes: &[u8; size_of::<Vector>()]| {
        Vector(std::array::from_fn::<_, WIDTH, _>(|lane| {
            f32::from_le_bytes(bytes.as_chunks().0[lane])
        }))
    };
    let byte_count: usize = row_tensors.iter().map(|tensor| tensor.len()).sum();
    let mut rows = Vec::with_capacity(byte_count / size_of::<Vector>());
    row_tensors.iter().for_each(|tensor| rows.extend(tensor.as_chunks().0.iter().map(decode_row)));
    let keys: Vec<u64> =
        key_tensor.as_chunks().0.iter().map(|&key| u64::from_le_bytes(key)).collect();
    let (row_count, key_count, mut config) = (rows.len(), keys.len(), NetworkConfig::default());
    config.parse_assignments(options).map_err(ModelError::Corrupt)?;
    FoldingNetwork::from_parts(config, rows, keys).ok_or_else(|| {
        ModelError::Corrupt(format!(
            "{row_count} parameter rows do not match network `{options}` with {key_count} keys"
        ))
    })
}

/// The checksum function of both formats. Each step is a bijection of the state, so it detects every
/// change that is confined to one word.
pub(super) fn hash_parts(parts: &[&[u8]]) -> u64 {
    parts.iter().fold(0, |hash, part| {
        let (words, remainder) = part.as_chunks();
        words
            .iter()
            .map(|&word| u64::from_le_bytes(word))
            .chain(remainder.iter().map(|&byte| byte.into()))
            .fold(hash, hash_combine)
    })
}

fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_FILE_BYTES) as usize + 1);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

fn format_fingerprint(file: &[u8]) -> String {
    format!("{:016x}", hash_parts(&[file]))
}

impl Model {
    /// Reads a model file.
    pub fn open(path: &Path) -> Result<Self, ModelError> {
        Self::open_with(path, Panel::default())
    }

    /// Reads a model file that was trained with the custom experts of `panel`.
    pub fn open_with(path: &Path, panel: Panel) -> Result<Self, ModelError> {
        Self::from_bytes(&read_file(path)?, panel)
    }

    /// Like [`open`](Self::open), with a hash of the file. For a file that this release wrote, that is
    /// the model's [fingerprint](Self::compute_fingerprint), at a fraction of the cost.
    pub fn open_with_fingerprint(path: &Path) -> Result<(Self, String), ModelError> {
        let bytes = read_file(path)?;
        Ok((Self::from_bytes(&bytes, Panel::default())?, format_fingerprint(&bytes)))
    }

    /// Parses a model file of any supported format version.
    pub fn from_bytes(bytes: &[u8], panel: Panel) -> Result<Self, ModelError> {
        // A fuzzer would never get past the checksum.
        Decoder { panel: &panel, skips_checksum: cfg!(fuzzing), depth: 0 }.decode_model(bytes)
    }

    /// Serialises the model in the latest format.
    pub fn to_bytes(&self) -> Vec<u8> {
        format_2::encode_model(self)
    }

    /// A hexadecimal hash of [`to_bytes`](Self::to_bytes). It may change between releases.
    pub fn compute_fingerprint(&self) -> String {
        format_fingerprint(&self.to_bytes())
    }

    /// Writes its file. An existing file is replaced atomically, and keeps its permissions.
    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        write_atomically(path, &self.to_bytes())
    }
}
