//! The picture of a record's page, fetched from where it was imported.

use std::path::Path;

use super::clippings;
use super::input::failure::Failure;
use super::input::source::{folder_and_name, stem};
use super::input::{limits, tools};
use super::survey::format::{DocumentFormat, Format};
use super::survey::listing::{self, Listed};
use crate::domain::{Error, Origin, Progress, Result};

const SCAN_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "tif", "tiff", "pdf"];

/// A page, counted from 0, as PNG, JPEG, TIFF or JPEG 2000: of the imported scan or PDF, or of the one that lies
/// under the same name beside the imported text. `None` where there is no such page, or the file has moved.
/// A clipping has only its own page. May take a second.
pub fn scan_image(origin: &Origin, page: usize) -> Result<Option<Vec<u8>>> {
    if let Some((file, own_page)) = clippings::file_and_page(&origin.file) {
        return if page == 0 { scan_image(&Origin { file: file.into(), line: None }, own_page) } else { Ok(None) };
    }
    let progress = Progress::default();
    let (folder, name) = folder_and_name(&origin.file);
    let prefix = format!("{folder}{}", stem(name));
    let beside = SCAN_EXTENSIONS.iter().flat_map(|extension| [extension.to_string(), extension.to_uppercase()]);
    let beside = beside.map(|extension| format!("{prefix}.{extension}"));
    let mut archives = origin.file.match_indices('!').map(|(at, _)| Path::new(&origin.file[..at]));
    let members =
        archives.find(|path| path.is_file()).map(|path| listing::members(path, &prefix, &progress)).unwrap_or_default();
    let find = |file: String| match members.iter().find(|member| member.source.file == file) {
        None if Path::new(&file).is_file() => listing::of_file(Path::new(&file), &progress),
        member => member.cloned(),
    };
    for Listed { source, format, .. } in
        [origin.file.clone()].into_iter().chain(beside).filter(|_| origin.may_have_scan()).filter_map(find)
    {
        let image = match format {
            Ok(Format::Document(DocumentFormat::Image)) if page > 0 => return Ok(None),
            Ok(Format::Document(DocumentFormat::Image)) => source.bytes(limits::DOCUMENT_BYTES),
            Ok(Format::Document(DocumentFormat::Pdf)) => {
                source.path().and_then(|path| tools::pdf_page_to_show((*path).as_ref(), page, &progress))
            }
            _ => continue,
        };
        return match image {
            Ok(image) => Ok(Some(image)),
            Err(Failure::File(_)) if page > 0 => Ok(None),
            Err(Failure::File(sentence)) => Err(Error::Invalid(sentence)),
            Err(Failure::Import(error)) => Err(error),
        };
    }
    Ok(None)
}
