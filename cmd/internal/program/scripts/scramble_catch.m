% Stands between a user's code and the world: it gives our picture to imread, keeps what imwrite
% writes in the copy of the user's folder, answers input(), and opens no window.
1;

% Functions that are defined here come before Octave's own, and before those of any package.
function scramble_catch(is_script)
  global scramble
  try
    pkg("load", "image"); % MATLAB needs no such line.
  end
  for name = {"imread", "imwrite", "hist", "pkg"}
    scramble.own.(name{1}) = str2func(name{1});
  end
  define = @(name, body) eval(sprintf("function varargout = %s(varargin)\n %s;\n end", name, body));

  shows = {"figure", "close", "clf", "clc", "subplot", "axes", "gca", "gcf", "set", "imshow", "imshowpair", ...
           "montage", "image", "imagesc", "plot", "plot3", "semilogx", "semilogy", "loglog", "bar", "barh", "stem", ...
           "stairs", "area", "pie", "scatter", "scatter3", "histogram", "surf", "mesh", "contour", "line", "text", ...
           "title", "sgtitle", "xlabel", "ylabel", "zlabel", "xlim", "ylim", "legend", "axis", "grid", "box", ...
           "hold", "colormap", "colorbar", "print", "saveas", "drawnow", "pause", "msgbox", "waitbar", ...
           "waitforbuttonpress"};
  for name = shows
    define(name{1}, "varargout = cell(1, nargout)");
  end
  for name = {"imread", "imwrite", "hist", "imhist", "pkg", "input", "uigetfile"}
    define(name{1}, sprintf("varargout = scramble_%s(nargout, varargin{:})", name{1}));
  end
  define("keyboard", "error('keyboard() has nobody to ask')");

  % Clearing all would clear these functions too, and a run begins with no variables anyway.
  define("clear", ["if nargin > 0 && !any(ismember(varargin, {'all', '-all', '-a', 'global', 'functions'})) " ...
                   "evalin('caller', ['builtin(''clear''' sprintf(', ''%s''', varargin{:}) ');']); end"]);
  define("clearvars", "");
  if is_script
    define("exit", "error('scramble:exit', 'it has left')");
    define("quit", "exit()");
  end
end

function place = scramble_place_for(path)
  global scramble
  place = make_absolute_filename(path);
  if !startsWith(place, scramble.work)
    place = fullfile(scramble.home, regexprep(path, '.*[/\\]', ""));
  end
end

% workspace.go gives this time to every file that the run has not written.
function is = scramble_is_written(path)
  untouched = 1e9;
  [info, failed] = stat(scramble_place_for(path));
  is = !failed && S_ISREG(info.mode) && info.mtime > untouched;
end

% Octave's own would read a picture that is all grey as grey, and one of black and white as logical.
function results = scramble_imread(count, path, varargin)
  global scramble
  results = cell(1, max(count, 1));
  if scramble_is_written(path)
    [results{:}] = scramble.own.imread(scramble_place_for(path), varargin{:});
  elseif scramble.gives_picture || strcmp(path, "scramble_in.png")
    results{1} = scramble.picture;
  else
    [results{:}] = scramble.own.imread(path, varargin{:});
  end
end

function results = scramble_imwrite(~, varargin)
  global scramble
  at = find(cellfun(@ischar, varargin), 1);
  varargin{at} = scramble_place_for(varargin{at});
  [~] = mkdir(fileparts(varargin{at}));
  scramble.own.imwrite(varargin{:});
  results = {};
end

% These two draw only if no result is asked for.
function results = scramble_hist(count, varargin)
  global scramble
  results = cell(1, count);
  if count > 0
    [results{:}] = scramble.own.hist(varargin{:});
  end
end

function results = scramble_imhist(count, picture, bins = 256)
  results = {};
  if count > 0
    top = merge(isinteger(picture), 255, 1);
    places = round(double(picture(:)) / top * (bins - 1)) + 1;
    results = {accumarray(min(max(places, 1), bins), 1, [bins, 1]), linspace(0, top, bins)'};
  end
end

% A package that is missing may have been wanted only for plots. If not, the error names its function.
function results = scramble_pkg(~, varargin)
  global scramble
  results = {};
  try
    scramble.own.pkg(varargin{:});
  end
end

function results = scramble_input(~, ~, as_text)
  global scramble
  if isempty(scramble.answers)
    error("input() has nobody to ask; give each answer in turn with --answer TEXT");
  end
  results = scramble.answers(1);
  scramble.answers(1) = [];
  if nargin < 3
    [number, is_number] = str2num(results{1});
    results = merge(is_number, {number}, results);
  end
end

function results = scramble_uigetfile(varargin)
  results = {"scramble_in.png", "", 1};
end
