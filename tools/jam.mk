# The game has more files than its main one, and its test plays them.
$(OUT)/jam $(OUT)/tests/long_jam: $(call object,examples/jam/*.c)
