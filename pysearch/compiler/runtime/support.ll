; What compiled rules call that is not written in Python. The offsets are those of layout.py.

declare i64 @llvm.umax.i64(i64, i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; Add a value to the profile's row for a site. profile.py has the meaning of a row.
define void @record(ptr %arena, i64 %site, i64 %tag, i64 %bits) {
entry:
  %recording = getelementptr i64, ptr %arena, i64 8
  %table = load ptr, ptr %recording
  %off = icmp eq ptr %table, null
  %home = lshr i64 %site, 49
  br i1 %off, label %tally, label %probe
tally:
  %unrecorded = getelementptr i64, ptr %arena, i64 15
  %missed = load i64, ptr %unrecorded
  %one.more = add i64 %missed, 1
  store i64 %one.more, ptr %unrecorded
  ret void
probe:
  %tries = phi i64 [0, %entry], [%more, %next]
  %place = add i64 %home, %tries
  %index = and i64 %place, 32767
  %row = getelementptr [12 x i64], ptr %table, i64 %index
  %owner = load i64, ptr %row
  %mine = icmp eq i64 %owner, %site
  %free = icmp eq i64 %owner, 0
  %usable = or i1 %mine, %free
  br i1 %usable, label %found, label %next
next:
  %more = add i64 %tries, 1
  %crowded = icmp eq i64 %more, 32
  br i1 %crowded, label %done, label %probe
found:
  store i64 %site, ptr %row
  %counter = getelementptr i64, ptr %row, i64 1
  %count = load i64, ptr %counter
  %counted = add i64 %count, 1
  store i64 %counted, ptr %counter
  %kind = and i64 %tag, 1023
  %short = trunc i64 %kind to i16
  %tags = getelementptr i64, ptr %row, i64 8
  br label %scan
scan:
  %at = phi i64 [0, %found], [%after, %scan]
  %slot = getelementptr i16, ptr %tags, i64 %at
  %held = load i16, ptr %slot
  %after = add i64 %at, 1
  %same = icmp eq i16 %held, %short
  %empty = icmp eq i16 %held, 0
  %last = icmp eq i64 %at, 15
  %room = or i1 %same, %empty
  %stop = or i1 %room, %last
  br i1 %stop, label %note, label %scan
note:
  store i16 %short, ptr %slot
  %extents = getelementptr i64, ptr %row, i64 5
  switch i64 %kind, label %done [
    i64 4, label %int  i64 7, label %sequence  i64 8, label %sequence  i64 9, label %sequence
    i64 10, label %class ]
sequence:
  %header = inttoptr i64 %bits to ptr
  %size = load i64, ptr %header
  call void @widen(ptr %extents, i64 %size)
  ret void
class:
  call void @widen(ptr %extents, i64 %bits)
  ret void
int:
  %word = icmp eq i64 %tag, 4
  br i1 %word, label %narrow, label %wide
narrow:
  %ints = getelementptr i64, ptr %row, i64 3
  call void @widen(ptr %ints, i64 %bits)
  ret void
wide:
  %one = icmp eq i64 %tag, 1028
  %top = icmp slt i64 %bits, 0
  %unsigned = and i1 %one, %top
  %flag = select i1 %unsigned, i64 1, i64 2
  %width = getelementptr i64, ptr %row, i64 2
  %flags = load i64, ptr %width
  %flagged = or i64 %flags, %flag
  store i64 %flagged, ptr %width
  ret void
done:
  ret void
}

define void @widen(ptr %least, i64 %number) {
  %most = getelementptr i64, ptr %least, i64 1
  %below = sub i64 9223372036854775807, %number
  %above = sub i64 %number, -9223372036854775808
  %old.below = load i64, ptr %least
  %old.above = load i64, ptr %most
  %new.below = call i64 @llvm.umax.i64(i64 %below, i64 %old.below)
  %new.above = call i64 @llvm.umax.i64(i64 %above, i64 %old.above)
  store i64 %new.below, ptr %least
  store i64 %new.above, ptr %most
  ret void
}

; Log what an old cell holds, before it is changed. False for a constant, or if the log is full.
define i1 @remember(ptr %arena, ptr %cell, i64 %is.field) {
  %start.at = getelementptr i64, ptr %arena, i64 9
  %top.at = getelementptr i64, ptr %arena, i64 10
  %end.at = getelementptr i64, ptr %arena, i64 11
  %start = load ptr, ptr %start.at
  %top = load ptr, ptr %top.at
  %end = load ptr, ptr %end.at
  %after = icmp ugt ptr %cell, %arena
  %before = icmp ult ptr %cell, %start
  %inside = and i1 %after, %before
  %room = icmp ult ptr %top, %end
  %allowed = and i1 %inside, %room
  br i1 %allowed, label %log, label %refuse
log:
  %address = getelementptr i8, ptr %cell, i64 %is.field
  store ptr %address, ptr %top
  %first = getelementptr i64, ptr %top, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr %cell, i64 16, i1 false)
  %next = getelementptr i64, ptr %top, i64 5
  store ptr %next, ptr %top.at
  ret i1 true
refuse:
  ret i1 false
}

; Give a list the new block at %to, whose first cell is for its capacity. If the list's own cells
; were made in this call, and end just there, they stay. Otherwise they are copied.
define i64 @relocate(i64 %to, i64 %capacity, i64 %from, i64 %size, i64 %floor) {
entry:
  %before = sub i64 %from, 16
  %old.at = inttoptr i64 %before to ptr
  %old = load i64, ptr %old.at
  %length = shl i64 %old, 4
  %end = add i64 %from, %length
  %adjoins = icmp eq i64 %end, %to
  %new = icmp uge i64 %before, %floor
  %stays = and i1 %adjoins, %new
  br i1 %stays, label %extend, label %copy
extend:
  %both = add i64 %old, %capacity
  %all = add i64 %both, 1
  store i64 %all, ptr %old.at
  ret i64 %from
copy:
  %block = inttoptr i64 %to to ptr
  store i64 %capacity, ptr %block
  %data = add i64 %to, 16
  %target = inttoptr i64 %data to ptr
  %source = inttoptr i64 %from to ptr
  %bytes = shl i64 %size, 4
  call void @llvm.memcpy.p0.p0.i64(ptr %target, ptr %source, i64 %bytes, i1 false)
  ret i64 %data
}

; Name the user's line for a failure, unless a function further in already has.
define void @blame(ptr %arena, i64 %line) {
  %at = getelementptr i64, ptr %arena, i64 6
  %place = load i64, ptr %at
  %unnamed = icmp eq i64 %place, 0
  %named = select i1 %unnamed, i64 %line, i64 %place
  store i64 %named, ptr %at
  ret void
}

; The product, or 2 ** 126 if it does not fit.
define i128 @multiply(i128 %a, i128 %b) {
  %long.a = sext i128 %a to i256
  %long.b = sext i128 %b to i256
  %product = mul i256 %long.a, %long.b
  %short = trunc i256 %product to i128
  %again = sext i128 %short to i256
  %fits = icmp eq i256 %again, %product
  %result = select i1 %fits, i128 %short, i128 85070591730234615865843651857942052864
  ret i128 %result
}

; Python's a // b. LLVM divides 129 bits by itself, where for 128 it would need a C library.
define i128 @floor_divide(i128 %a, i128 %b) {
  %both = or i128 %a, %b
  %words = icmp ult i128 %both, 18446744073709551616
  br i1 %words, label %short, label %long
short:
  %short.a = trunc i128 %a to i64
  %short.b = trunc i128 %b to i64
  %short.q = udiv i64 %short.a, %short.b
  %result = zext i64 %short.q to i128
  ret i128 %result
long:
  %long.a = sext i128 %a to i129
  %long.b = sext i128 %b to i129
  %long.q = sdiv i129 %long.a, %long.b
  %q = trunc i129 %long.q to i128
  %whole = mul i128 %q, %b
  %inexact = icmp ne i128 %whole, %a
  %signs = xor i128 %a, %b
  %negative = icmp slt i128 %signs, 0
  %rounded.up = and i1 %inexact, %negative
  %excess = zext i1 %rounded.up to i128
  %floor = sub i128 %q, %excess
  ret i128 %floor
}

; Undo all that a failed call has logged, the newest first.
define void @roll_back(ptr %arena) {
entry:
  %start.at = getelementptr i64, ptr %arena, i64 9
  %top.at = getelementptr i64, ptr %arena, i64 10
  %start = load ptr, ptr %start.at
  %top = load ptr, ptr %top.at
  store ptr %start, ptr %top.at
  br label %test
test:
  %after = phi ptr [%top, %entry], [%logged, %undo]
  %more = icmp ugt ptr %after, %start
  br i1 %more, label %undo, label %done
undo:
  %logged = getelementptr i64, ptr %after, i64 -5
  %marked = load i64, ptr %logged
  %address = and i64 %marked, -2
  %cell = inttoptr i64 %address to ptr
  %old = getelementptr i64, ptr %logged, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %cell, ptr %old, i64 16, i1 false)
  br label %test
done:
  ret void
}
