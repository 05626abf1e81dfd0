#!/bin/sh
# Stores the index template and the queries in OpenSearch: install.sh URL [OPTION_OF_CURL...]
set -eu
url=$1
shift
cd "$(dirname "$0")"

put() {
  path=$1 file=$2
  shift 2
  curl --silent --show-error --fail-with-body -X PUT -H 'Content-Type: application/json' --data-binary "@$file" "$@" "$url/$path"
  echo " $path"
}

put _index_template/toolvet index-template.json "$@"
for query in queries/*.json; do put "_scripts/toolvet-$(basename "$query" .json)" "$query" "$@"; done
