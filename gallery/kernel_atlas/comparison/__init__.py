"""Which kernel suits a user's data: `kernel-atlas compare` and `compare`."""
