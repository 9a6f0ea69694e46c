"""Runs a command, and prints its exit status, time and peak memory as JSON. Node cannot ask these of a child."""

import json
import os
import subprocess
import sys
import time

start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
cost = {
    "status": os.waitstatus_to_exitcode(status),
    "seconds": time.perf_counter() - start,
    "cpuSeconds": usage.ru_utime + usage.ru_stime,
    "peakMb": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
}
print(json.dumps(cost))
