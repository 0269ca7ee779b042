apiVersion: v2
name: arbiter
description: A stateless gRPC service that rules on chess games.
version: 1.2.0
appVersion: "1.2.0"
kubeVersion: ">=1.30.0-0" # For the preStop sleep action.
