;; What the plugin's `observe` is measured against.
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (import "extism:host/env" "store_u8" (func $store_u8 (param i64 i32)))
  (import "extism:host/env" "var_get" (func $var_get (param i64) (result i64)))
  (import "extism:host/env" "var_set" (func $var_set (param i64 i64)))

  (func (export "nothing") (result i32) (i32.const 0))

  ;; The least that any plugin with its state in a var must ask of the host. It never looks at the 2 KB it stores.
  (func (export "vars_only") (result i32)
    (drop (call $var_get (call $name)))
    (call $var_set (call $name) (call $alloc (i64.const 2048)))
    (i32.const 0))

  (func $name (result i64) (local $block i64)
    (call $store_u8 (local.tee $block (call $alloc (i64.const 1))) (i32.const 115))
    (local.get $block)))
