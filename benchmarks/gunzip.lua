-- Unzips a reply with the system's zlib, through LuaJIT's foreign function interface.
local ffi = require('ffi')
ffi.cdef([[
  typedef struct {
    const char *next_in; unsigned avail_in; unsigned long total_in;
    char *next_out; unsigned avail_out; unsigned long total_out;
    void *msg, *state, *zalloc, *zfree, *opaque; int data_type; unsigned long adler, reserved;
  } z_stream;
  const char *zlibVersion(void);
  int inflateInit2_(z_stream *, int window_bits, const char *version, int stream_size);
  int inflateReset(z_stream *);
  int inflate(z_stream *, int flush);
]])

local LARGEST, GZIP_WINDOW, FINISH, STREAM_END = 2 ^ 20, 31, 4, 1
local zlib, stream, out = ffi.load('libz.so.1'), ffi.new('z_stream'), ffi.new('char[?]', LARGEST)
assert(zlib.inflateInit2_(stream, GZIP_WINDOW, zlib.zlibVersion(), ffi.sizeof(stream)) == 0)

-- A body that is not gzipped, or is damaged, comes back as it is.
return function(body)
  if body:sub(1, 2) ~= '\31\139' then return body end
  zlib.inflateReset(stream)
  stream.next_in, stream.avail_in, stream.next_out, stream.avail_out = body, #body, out, LARGEST
  return zlib.inflate(stream, FINISH) == STREAM_END and ffi.string(out, stream.total_out) or body
end
