# Everything `./dev run` and `./dev test` need. Other commands add their own
# environments from third_party/environments/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - bazel=7.7.1
  - gxx=14
  - pkg-config=0.29.2
  # Libraries. libgrpc brings Protocol Buffers, Abseil and OpenSSL.
  - libgrpc=1.78.1
  - libprotobuf=6.33.5
  - libabseil=20260107.1
  - prometheus-cpp=1.3.0
  - googleapis-common-protos=1.73.0
  - libboost-headers=1.91.0
  - libopentelemetry-cpp=1.27.0
  - libcurl=8.20.0 # For OTLP over HTTP. Later builds would bring 35 MB of ICU into the image.
  - libiconv=1.18
  - simdutf=8.2.0
  - zlib=1.3
  - zstd=1.5.7
  # Tests
  - gtest=1.17.0
  - gmock=1.17.0
  - python=3.12
  - pytest=9.0.3
  - pytest-xdist=3.8.0
  - grpcio=1.78.1
  - chess=1.11.2
  - grpcurl=1.9.3
  - opentelemetry-proto=1.45.1
