import os
import time


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


start = time.monotonic()
time.sleep(0.01)
print(time.monotonic() - start >= 0.01, abs(time.time_ns() / 1e9 - time.time()) < 5, time.process_time() > 0)
show("time.sleep(-1)", "time.sleep('a')", "time.sleep(1e30)", "time.get_clock_info('monotonic')", "time.get_clock_info('x')")
show("time.gmtime(0)", "time.gmtime(-1.5)", "time.gmtime(2**40)", "time.gmtime(1e30)", "time.gmtime(0).tm_zone", "time.mktime((1, 2))")
show("time.asctime((1999, 0, 0, 1, 2, 3, 8, 0, 0))", "time.asctime((1, 13, 1, 1, 1, 1, 1, 1, 1))", "time.strftime('', [])")
every = " ".join("%" + code for code in "aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyYzZ%q") + " %-d %_m %^a %6Y %Ey é %"
for seconds in 0, 951782400, 1230508800, 1262476799:
    print(time.strftime(every, time.gmtime(seconds)))

os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
time.tzset()
print(time.timezone, time.altzone, time.daylight, time.tzname)
for seconds in 1700000000, 1690000000, 1699162200, 1699165800:
    local = time.localtime(seconds)
    print(time.strftime("%c %Z %z %s", local), time.ctime(seconds), time.mktime(local) == seconds)
show("time.mktime((2023, 14, 35, 25, 0, 0, 0, 0, -1))", "time.mktime((2023, 7, 1, 0, 0, 0, 0, 0, 0))")

for text, format in [
    ("Tue Feb 29 01:02:03 2000", "%c"),
    ("1999123  12:5 am", "%Y%m%d %I:%M %p"),
    ("68 366", "%y %j"),
    ("2024 0 Monday", "%Y %U %A"),
    ("2024 10 0", "%Y %W %w"),
    ("2020-53-7", "%G-%V-%u"),
    ("2001 MARCH 5 -01:30 utc .25%", "%Y %B %d %z %Z .%f%%"),
    ("x", "%Y"),
    ("2000x", "%Y"),
    ("2000", "%Q"),
    ("2001-02-30", "%Y-%m-%d"),
]:
    show(f"(parsed := time.strptime({text!r}, {format!r}))[:], parsed.tm_zone, parsed.tm_gmtoff")
