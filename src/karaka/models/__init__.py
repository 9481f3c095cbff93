"""Model families as they run, and the folder that stores one."""
