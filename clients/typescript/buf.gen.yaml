version: v2
inputs:
  - directory: ../../proto
plugins:
  - local: protoc-gen-es
    out: src/gen
    opt: target=ts,import_extension=js,json_types=true
