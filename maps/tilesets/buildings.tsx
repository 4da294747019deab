<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="buildings" tilewidth="48" tileheight="48" tilecount="896" columns="32">
 <image source="buildings.png" width="1536" height="1344" />
 <tile id="33">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="227">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="228">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="253">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="269">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="391">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="392">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="399">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="446">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="475">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="476">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="477">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="478">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="481">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="482">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="483">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="486">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="487">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="488">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="491">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="513">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="514">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="515">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="518">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="519">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="520">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="545">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="546">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="547">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="550">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="551">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="552">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
</tileset>
