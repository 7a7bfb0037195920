% Serves calls to a user's cipher functions. server.go describes the protocol.
% Its names begin with scramble_, so that they hide none of the user's.
1;

function scramble_write(folder, name, text)
  file = fopen(fullfile(folder, name), "w");
  fputs(file, text);
  fclose(file);
end

function text = scramble_describe(failure)
  text = failure.message;
  for frame = failure.stack(:)'
    if !isempty(frame.file) && !strncmp(frame.file, OCTAVE_HOME(), numel(OCTAVE_HOME())) && frame.line > 0
      [~, stem, extension] = fileparts(frame.file);
      if !strcmp(stem, "serve")
        text = sprintf("%s (line %d of %s%s)", text, frame.line, stem, extension);
        return;
      end
    end
  end
end

% Functions that are defined here come before Octave's own.
function scramble_shadow()
  shows = {"figure", "close", "clf", "subplot", "imshow", "imagesc", "plot", "bar", "stem", "scatter", "histogram", ...
           "title", "sgtitle", "xlabel", "ylabel", "xlim", "ylim", "legend", "axis", "grid", "hold", "colormap", ...
           "colorbar", "drawnow", "pause", "waitbar", "waitforbuttonpress"};
  for name = shows
    eval(sprintf("function varargout = %s(varargin)\n varargout = cell(1, nargout);\n end", name{1}));
  end
  for name = {"input", "keyboard"}
    message = "has nobody to ask; take the value as the function's second argument, from --key";
    eval(sprintf("function varargout = %s(varargin)\n error(\"%s() %s\");\n end", name{1}, name{1}, message));
  end
end

% A file is called by its own name, as in Octave. Its other functions are private to it, so to reach
% one of those, a copy of the file is read as a script.
function name = scramble_load(folder, given)
  colon = find(given == ":", 1, "last");
  [place, stem] = fileparts(make_absolute_filename(given(1:colon - 1)));
  name = given(colon + 1:end);
  addpath(place);
  copies = fullfile(folder, "copies");
  if isempty(name) || strcmp(name, stem)
    name = stem;
  elseif !isfile(fullfile(copies, [stem ".m"]))
    mkdir(copies);
    scramble_write(copies, [stem ".m"], ["1; " strrep(fileread(fullfile(place, [stem ".m"])), "\xEF\xBB\xBF", "")]);
    source(fullfile(copies, [stem ".m"]));
  end
  try
    nargin(name);
  catch failure
    error("%s is no function that can be called: %s", name, failure.message);
  end
end

% The key is one argument, or else its items are, or else what the encryption returned besides follows it.
function results = scramble_call(name, picture, keys, extras)
  wanted = nargin(name) - 1;
  if wanted > numel(keys) && !isempty(keys) && isnumeric(keys{1}) && wanted == numel(keys{1})
    keys = num2cell(keys{1});
  elseif wanted > numel(keys) && wanted == numel(keys) + numel(extras)
    keys = [keys, extras];
  end
  results = cell(1, max(nargout(name), 1));
  [results{:}] = feval(name, picture, keys{:});
end

function keys = scramble_read_keys(folder, kind)
  keys = {};
  if kind == 1
    keys = {fileread(fullfile(folder, "key"))};
  elseif kind == 2
    keys = {str2num(fileread(fullfile(folder, "key")))};
  end
end

function picture = scramble_read_picture(folder, height, width, channels, bytes)
  file = fopen(fullfile(folder, "in"), "r");
  samples = fread(file, Inf, sprintf("*uint%d", 8 * bytes), 0, "ieee-be");
  fclose(file);
  picture = permute(reshape(samples, channels, width, height), [3 2 1]);
end

% This is NumPy's format, in Octave's own order.
function scramble_write_array(folder, array)
  if !(isnumeric(array) || islogical(array)) || iscomplex(array)
    error("the function returned a value of class %s, and not an array of real numbers", class(array));
  end
  [dtype, precision] = deal("<f8", "double");
  if islogical(array)
    [dtype, precision] = deal("|b1", "uint8");
  elseif isa(array, "uint8")
    [dtype, precision] = deal("|u1", "uint8");
  end
  dictionary = sprintf("{'descr': '%s', 'fortran_order': True, 'shape': (%s)}", dtype, sprintf("%d,", size(array)));
  file = fopen(fullfile(folder, "out"), "w");
  fwrite(file, [147, double("NUMPY"), 1, 0, numel(dictionary), 0, double(dictionary)]);
  fwrite(file, full(array), precision, 0, "ieee-le");
  fclose(file);
end

function scramble_seed()
  for generator = {@rand, @randn, @rande, @randg, @randp}
    generator{1}("state", 1);
  end
end

function scramble_serve(folder, token, varargin)
  warning("off", "all");
  scramble_shadow();
  try
    names = cellfun(@(given) scramble_load(folder, given), varargin, "UniformOutput", false);
  catch failure
    scramble_write(folder, "error", scramble_describe(failure));
  end

  extras = {};
  while true
    printf("\n%s\n", token);
    fflush(stdout);
    request = num2cell(sscanf(fread(stdin, [1 64], "*char"), "%d"));
    if isempty(request)
      return;
    end
    [way, seeding, kind] = request{1:3};
    picture = scramble_read_picture(folder, request{4:7});
    if seeding
      scramble_seed();
    end
    try
      results = scramble_call(names{way + 1}, picture, scramble_read_keys(folder, kind), extras);
      if way == 0
        extras = results(2:end);
      end
      scramble_write_array(folder, results{1});
    catch failure
      scramble_write(folder, "error", scramble_describe(failure));
    end
  end
end

scramble_serve(argv(){:});
