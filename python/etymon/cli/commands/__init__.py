"""One module a command. They reach the library as ``etymon.NAME``, which is lazy, so ``--help`` loads no NumPy."""
