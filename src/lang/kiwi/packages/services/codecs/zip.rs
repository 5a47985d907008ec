//! ZIP archives, in memory.

use std::io::Read;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use super::compress::unpacked;
use super::*;

fn entry_parts<'v>(cx: &mut Context<'v>, entry: Value) -> Result<(Utf8<'v>, Binary<'v>)> {
    let entry = Dict::exact(entry).ok_or_else(|| cx.type_error("Each zip entry must be a hashmap."))?;
    let [name, content] = ["name", "content"].map(|key| entry.get_str(cx, key).unwrap_or(Value::NONE));
    let name = Utf8::from_value(cx, name)?;
    let name = name.ok_or_else(|| invalid_operation(cx, "Each zip entry must have a 'name' string key"))?;
    let content = Binary::from_value(cx, content)?;
    Ok((name, content.ok_or_else(|| invalid_operation(cx, "Each zip entry must have a 'content' key"))?))
}

fn create(cx: &mut Context, entries: List, level: Compression) -> Attempt<Vec<u8>> {
    let (mut archive, mut name_bytes) = (ZipArchiveWriter::new(Vec::new()), 0);
    for entry in cx.pin_all(entries.items(cx)) {
        let (name, content) = entry_parts(cx, entry)?;
        name_bytes += name.len();
        cx.reserve(archive.stream_offset() as usize + name_bytes + content.len(), 1)?;
        cx.poll()?;
        let file = archive.new_file(&*name).compression_method(CompressionMethod::DEFLATE);
        let (mut file, settings) = file.start().map_err(io::Error::other)?;
        let mut writer = settings.wrap(DeflateEncoder::new(&mut file, level));
        write_all(cx, &mut writer, &content)?;
        let (encoder, descriptor) = writer.finish().map_err(io::Error::other)?;
        encoder.finish()?;
        file.finish(descriptor).map_err(io::Error::other)?;
    }
    Ok(archive.finish().map_err(io::Error::other)?)
}

fn extract<'v>(cx: &mut Context<'v>, data: &[u8]) -> Attempt<List<'v>> {
    let archive = ZipArchive::from_slice(data).map_err(io::Error::other)?;
    let (mut headers, files) = (archive.entries(), List::new(cx, &[]));
    while let Some(header) = headers.next_entry().map_err(io::Error::other)? {
        cx.poll()?;
        let entry = archive.get_entry(header.wayfinder()).map_err(io::Error::other)?;
        let decoder: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(io::Error::other("an entry is neither stored nor deflated").into()),
        };
        let content = read_all(cx, &mut entry.verifying_reader(decoder))?;
        let name = cx.str(&*String::from_utf8_lossy(header.file_path().as_ref()));
        let content = ByteArray::new(cx, content);
        let file = hashmap::record(cx, &[("name", *name), ("content", *content)]);
        files.push(cx, *file)?;
    }
    Ok(files)
}

#[natives]
impl Zip {
    fn zip_create(cx: &mut Context, entries: List, level: OrNone<Integer>) -> Result<Binary<'static>> {
        let level = match level.0 {
            Some(Integer(0)) => Compression::none(),
            Some(Integer(2)) => Compression::fast(),
            _ => Compression::default(),
        };
        create(cx, entries, level).or_fail_to(cx, "create the archive").map(Binary::from)
    }

    fn zip_extract<'v>(cx: &mut Context<'v>, data: Binary) -> Result<List<'v>> {
        let attempt = extract(cx, &data);
        unpacked(cx, "ZIP", attempt)
    }
}
