.PHONY: image test-image start-time

image: $(VENV)/.play ## Build the SD card's image and its update file (slow, needs root)
	PYTHON=$(BIN)/python systemd/image/build

test-image: image $(VENV)/.dev ## Boot that image on QEMU's Pi, play and cut the power (slow)
	tests/image/run $(BIN)/python -m pytest --noconftest --verbose --tb=short \
		$(wildcard tests/image/check_*.py) $(ARGS)

start-time: image $(VENV)/.dev ## Time that image's start on QEMU's Pi, beside the floor
	tests/image/run $(BIN)/python -m tests.image.start_time
