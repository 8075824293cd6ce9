#!/bin/sh
# Make sure that chromium or node is at hand, for the Makefile.
set -eu

has() { command -v "$1" >/dev/null; }

apt_install() {
    has apt-get && [ "$(id -u)" = 0 ] || return 1
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

case $1 in
chromium)
    has chromium || has chromium-browser || has google-chrome ||
        apt_install chromium ||
        .venv/bin/python -m playwright install chromium
    ;;
node)
    { has node && has npm; } || apt_install nodejs npm || {
        echo "This needs Node.js 18 or later, with npm. Install it from nodejs.org." >&2
        exit 1
    }
    ;;
esac
