% Serves calls to a user's cipher. server.go describes the protocol.
% Its names begin with scramble_, so that they hide none of the user's.
1;

function scramble_write(name, text)
  global scramble
  file = fopen(fullfile(scramble.folder, name), "w");
  fputs(file, text);
  fclose(file);
end

function text = scramble_read(name)
  global scramble
  text = fileread(fullfile(scramble.folder, name));
end

% Names the error, and the last line of the user's files that led to it.
function text = scramble_describe(failure)
  global scramble
  text = failure.message;
  for frame = failure.stack(:)'
    if frame.line > 0 && startsWith(frame.file, {scramble.work, scramble.copies})
      [~, stem, extension] = fileparts(frame.file);
      text = sprintf("%s (line %d of %s%s)", text, frame.line, stem, extension);
      return;
    end
  end
end

% A file's functions but the first are private to it, and those at the end of a script are not yet
% defined when it begins, as they are in MATLAB. So a copy with only the functions is read first.
function scramble_load(file, is_script)
  global scramble
  [~, stem] = fileparts(file);
  text = strrep(fileread(file), "\xEF\xBB\xBF", "");
  first = regexp(char(min(double(text), 127)), '^\s*function\>', "once", "lineanchors"); % It may be no UTF-8.
  if isempty(first) || !isempty(strfind(text(1:first), "classdef"))
    return;
  end
  before = text(1:first - 1);
  mkdir(scramble.copies);
  scramble_write(fullfile("copies", [stem ".m"]), ["1; " before(before == "\n") text(first:end)]);
  has_own_functions_last = is_script && isempty(regexp(before, '^\s*\d+;\s*$', "once", "lineanchors"));
  if !is_script || has_own_functions_last
    source(fullfile(scramble.copies, [stem ".m"]));
  end
end

% The key is one argument, or else its items are, or else what the encryption returned besides follows it.
function result = scramble_usual(callee, picture)
  global scramble
  keys = scramble.keys;
  extras_file = fullfile(scramble.folder, "..", "extras");
  extras = {};
  if scramble.is_decrypting && isfile(extras_file)
    load(extras_file, "extras");
  end
  wanted = nargin(callee) - 1;
  if wanted > numel(keys) && !isempty(keys) && isnumeric(keys{1}) && wanted == numel(keys{1})
    keys = num2cell(keys{1});
  elseif wanted > numel(keys) && wanted == numel(keys) + numel(extras)
    keys = [keys, extras];
  elseif wanted == 0
    keys = {};
  end
  result = cell(1, abs(nargout(callee)));
  [result{:}] = feval(callee, picture, keys{:});
  if !scramble.is_decrypting % The decryption is another process.
    extras = result(2:end);
    save("-binary", extras_file, "extras");
  end
end

function keys = scramble_read_keys(kind)
  keys = {};
  if kind == 2
    keys = {str2num(scramble_read("key"))};
  elseif kind > 0
    keys = {scramble_read("key")};
  end
end

function picture = scramble_read_picture(height, width, channels, bytes)
  global scramble
  file = fopen(fullfile(scramble.folder, "in"), "r");
  samples = fread(file, Inf, sprintf("*uint%d", 8 * bytes), 0, "ieee-be");
  fclose(file);
  picture = permute(reshape(samples, channels, width, height), [3 2 1]);
end

function is = scramble_is_picture(value)
  is = (isnumeric(value) || islogical(value)) && ndims(value) <= 3 && rows(value) > 1 && columns(value) > 1;
end

% This is NumPy's format, in Octave's own order.
function scramble_write_array(array)
  global scramble
  if iscomplex(array)
    error("the result is an array of complex numbers");
  end
  [dtype, precision] = deal("<f8", "double");
  if islogical(array)
    [dtype, precision] = deal("|b1", "uint8");
  elseif isa(array, "uint8")
    [dtype, precision] = deal("|u1", "uint8");
  end
  dictionary = sprintf("{'descr': '%s', 'fortran_order': True, 'shape': (%s)}", dtype, sprintf("%d,", size(array)));
  file = fopen(fullfile(scramble.folder, "out"), "w");
  fwrite(file, [147, double("NUMPY"), 1, 0, numel(dictionary), 0, double(dictionary)]);
  fwrite(file, full(array), precision, 0, "ieee-le");
  fclose(file);
end

% Gives the first picture among some results. With none, the picture is the file that was written.
function scramble_give(results)
  global scramble
  if !iscell(results)
    results = {results};
  end
  for result = results(:)'
    value = result{1};
    if ischar(value) && scramble_is_written(value)
      scramble_write("path", scramble_place_for(value));
      return;
    elseif scramble_is_picture(value) || isnumeric(value) && isequal(size(value), size(scramble.picture))
      scramble_write_array(value);
      return;
    end
  end
end

function scramble_evaluate(scramble_call)
  global scramble
  scramble_picture_image = scramble.picture;
  scramble_picture_in = "scramble_in.png";
  scramble_out = "scramble_out.png";
  scramble_key = [scramble.keys{:}];
  ans = {};
  eval([scramble_call ";"]);
  scramble_give(ans);
end

% The script's variables are this function's.
function scramble_run_script(scramble_file)
  unwind_protect
    source(scramble_file);
  unwind_protect_cleanup
    scramble_names = {};
    for scramble_name = who()'
      if scramble_is_picture(eval(scramble_name{1}))
        scramble_names(end + 1) = scramble_name;
      end
    end
    scramble_write("variables", strjoin(scramble_names, "\n"));
  end
  if any(strcmp(scramble_names, scramble_read("result")))
    scramble_give(eval(scramble_read("result")));
  end
end

function scramble_seed()
  for generator = {@rand, @randn, @rande, @randg, @randp}
    generator{1}("state", 1);
  end
end

function scramble_serve(folder, token, file, kind, work, varargin)
  global scramble
  warning("off", "all");
  scramble = struct("folder", folder, "work", work, "copies", fullfile(folder, "copies"), "home", pwd());
  is_script = strcmp(kind, "script");
  try
    source(fullfile(folder, "scramble_catch.m"));
    scramble_catch(is_script);
    addpath(scramble.home);
    scramble_load(file, is_script);
  catch failure
    scramble_write("error", scramble_describe(failure));
  end

  while true
    printf("\n%s\n", token);
    fflush(stdout);
    request = num2cell(sscanf(fread(stdin, [1 64], "*char"), "%d"));
    if isempty(request)
      return;
    end
    [scramble.is_decrypting, is_seeded, kind_of_key] = request{1:3};
    scramble.picture = scramble_read_picture(request{4:7});
    scramble.keys = scramble_read_keys(kind_of_key);
    scramble.answers = ostrsplit(scramble_read("answers"), "\0")(1:end - 1);
    call = scramble_read("call");
    scramble.gives_picture = isempty(strfind(call, "scramble_picture"));
    if !strcmp(pwd(), scramble.home)
      cd(scramble.home);
    end
    if is_seeded
      scramble_seed();
    end
    try
      if is_script
        scramble_run_script(file);
      else
        scramble_evaluate(call);
      end
    catch failure
      if !strcmp(failure.identifier, "scramble:exit")
        scramble_write("error", scramble_describe(failure));
      end
    end
  end
end

scramble_serve(argv(){:});
