# Generated from gamenight_client/_async by scripts/client. Do not edit.
