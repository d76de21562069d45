//! The WebAssembly half of the page. It translates, and `src/queenside.ts` gives it JavaScript's manners.

#![cfg(target_family = "wasm")]

use queenside::cli::browser::{self, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/news.ts")]
extern "C" {
    fn tell(news: &str);
    fn confess(panic: &str);
}

/// A panic ends in a trap, which says nothing. So does a lack of memory.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| confess(&panic.to_string())));
}

fn thrown(Refusal(cause): Refusal) -> JsError {
    JsError::new(&cause)
}

#[wasm_bindgen]
pub fn parse(line: &str) -> Result<String, JsError> {
    browser::parse(line).map_err(thrown)
}

#[wasm_bindgen(js_name = clearFiles)]
pub fn clear_files() {
    browser::clear_files();
}

#[wasm_bindgen(js_name = giveFile)]
pub fn give_file(name: &str, content: Vec<u8>) {
    browser::give_file(name, content);
}

#[wasm_bindgen(getter_with_clone)]
pub struct Written {
    pub name: String,
    pub content: Vec<u8>,
}

#[wasm_bindgen(js_name = takeFile)]
pub fn take_file() -> Option<Written> {
    browser::take_file().map(|(name, content)| Written { name, content })
}

#[wasm_bindgen]
pub struct Session(browser::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn open(line: &str, is_json: bool) -> Result<Self, JsError> {
        browser::Session::open(line, is_json).map(Self).map_err(thrown)
    }

    pub fn prepare(&mut self, sheet: &[f64]) -> String {
        self.0.prepare(sheet)
    }

    pub fn run(&mut self) -> Result<String, JsError> {
        self.0.run(tell).map_err(thrown)
    }

    pub fn printed(&self) -> String {
        self.0.printed()
    }

    pub fn forecast(&self) -> Option<String> {
        self.0.forecast()
    }

    pub fn solution(&self) -> Option<Vec<u32>> {
        self.0.solution()
    }

    pub fn answer(&self) -> Option<Vec<u8>> {
        self.0.answer()
    }

    pub fn picture(&self) -> Option<String> {
        self.0.picture()
    }

    pub fn record(&mut self, most_steps: usize) -> Result<String, JsError> {
        self.0.record(most_steps, tell).map_err(thrown)
    }

    pub fn frame(&self, index: usize, width: f64) -> Option<String> {
        self.0.frame(index, width)
    }

    #[wasm_bindgen(js_name = makeProbes)]
    pub fn make_probes(&mut self, most: u32) -> Result<usize, JsError> {
        self.0.make_probes(most).map_err(thrown)
    }

    pub fn probe(&self, index: usize) -> Option<String> {
        self.0.probe(index)
    }
}
