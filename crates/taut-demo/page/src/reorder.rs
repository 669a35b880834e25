//! Sorts the functions of a WebAssembly module by name, and drops the names.
//!
//! That puts the instances of a generic function side by side, within the 32 kB that gzip looks back.

use std::convert::Infallible;

use anyhow::{Result, ensure};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// Each function's new index. The imported ones come first, and keep theirs.
    indices: Vec<u32>,
    /// For each place among the module's own functions, the place that its function had.
    sources: Vec<usize>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self> {
        // The name and the size of each function of the module's own.
        let (mut imported, mut keys) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => keys.push(("", body.range().len())),
                // The section of names follows the code.
                Payload::CustomSection(section) => {
                    for (index, name) in function_names(&section)? {
                        let key = index.checked_sub(imported).and_then(|own| keys.get_mut(own));
                        key.into_iter().for_each(|key| key.0 = without_hash(name));
                    }
                }
                _ => {}
            }
        }
        ensure!(keys.iter().any(|key| !key.0.is_empty()), "the functions have no names");
        let mut sources = Vec::from_iter(0..keys.len());
        sources.sort_by_key(|&source| keys[source]);
        let mut indices = Vec::from_iter(0..(imported + keys.len()) as u32);
        for (place, source) in sources.iter().enumerate() {
            indices[imported + source] = (imported + place) as u32;
        }
        Ok(Self { indices, sources })
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>> {
    let (KnownCustom::Name(subsections), mut names) = (section.as_known(), Vec::new()) else {
        return Ok(Vec::new());
    };
    for subsection in subsections {
        if let Name::Function(map) = subsection? {
            for naming in map {
                names.push(naming.map(|it| (it.index as usize, it.name))?);
            }
        }
    }
    Ok(names)
}

fn without_hash(name: &str) -> &str {
    name.rsplit_once("::h").filter(|(_, hash)| hash.len() == 16).map_or(name, |(path, _)| path)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.sources.iter().for_each(|&source| _ = functions.function(types[source]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let sources = self.sources.clone();
        sources.into_iter().try_for_each(|it| self.parse_function_body(code, bodies[it].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
