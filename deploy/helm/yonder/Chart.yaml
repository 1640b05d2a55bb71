apiVersion: v2
name: yonder
description: Shards and gateways of one Yonder world, on a PostgreSQL that you provide
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
