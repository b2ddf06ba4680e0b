"""The release number. The package's metadata is built from this line."""

VERSION = "0.1.0"
