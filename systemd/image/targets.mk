.PHONY: image test-image start-time card-tools

image: $(VENV)/.play ## Build the SD card's image and its update file (slow, needs root)
	PYTHON=$(BIN)/python systemd/image/build

test-image: image $(VENV)/.dev ## Boot that image on QEMU's Pi, play and cut the power (slow)
	tests/image/run $(BIN)/python -m pytest --noconftest --verbose --tb=short \
		$(wildcard tests/image/check_*.py) $(ARGS)

start-time: image $(VENV)/.dev ## Time that image's start on QEMU's Pi, beside the floor
	tests/image/run $(BIN)/python -m tests.image.start_time

# The quick tests run the card's scripts on files.
test: card-tools
card-tools:
	@{ command -v busybox && test -x /usr/sbin/debugfs; } >/dev/null || \
		$(call apt_install,busybox e2fsprogs)
