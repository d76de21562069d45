#!/bin/sh
# Installs what it needs, and writes the static site to web/dist. It needs rustup, and Node 20 or later.
set -eu
cd "$(dirname "$0")"

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent

# The stack is as large as a main thread's.
cargo rustc --locked --package queenside-web --target $target --profile web -- -C link-arg=-zstack-size=8388608
built=$(cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')
cargo run --locked --package queenside-bindgen --example bindgen -- "$built/$target/web/queenside_web.wasm" generated

rm -rf dist
cp -R static dist
# In order of name, the copies of a generic function lie together, and so zip far better.
npx wasm-opt generated/binding_bg.wasm -o dist/queenside.wasm \
    --one-caller-inline-max-function-size 30 -Oz --reorder-functions-by-name --strip-debug \
    --enable-bulk-memory --enable-multivalue --enable-nontrapping-float-to-int --enable-reference-types --enable-simd
npm run --silent bundle
