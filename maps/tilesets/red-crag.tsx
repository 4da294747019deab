<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="red-crag" tilewidth="48" tileheight="48" tilecount="160" columns="16">
 <image source="red-crag.png" width="768" height="480" />
 <tile id="3">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="32" probability="0" />
 <tile id="33" probability="0" />
 <tile id="34" probability="0" />
 <tile id="35" probability="0" />
 <tile id="36" probability="0" />
 <tile id="37" probability="0" />
 <tile id="38" probability="0" />
 <tile id="39" probability="0" />
 <tile id="40" probability="0" />
 <tile id="41" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="42" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="43" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="44" probability="0" />
 <tile id="45" probability="0" />
 <tile id="46" probability="0" />
 <tile id="47" probability="0" />
 <tile id="48" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="49" probability="0" />
 <tile id="50" probability="0" />
 <tile id="51" probability="0" />
 <tile id="52" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="53" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="54" probability="0" />
 <tile id="55" probability="0" />
 <tile id="56" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="57" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="58" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="59" probability="0" />
 <tile id="60" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="61" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="62" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="63" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="64" probability="0" />
 <tile id="65" probability="0" />
 <tile id="66" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="67" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="68" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="69" probability="0" />
 <tile id="70" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="71" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="72" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="73" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="74" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="75" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="76" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="77" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="78" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="79" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="80" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="81" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="82" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="83" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="84" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="85" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="86" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="87" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="88" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="89" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="90" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="91" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="92" probability="0" />
 <tile id="93" probability="0" />
 <tile id="94" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="95" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="96" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="97" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="98" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="99" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="100" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="101" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="102" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="103" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="104" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="105" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="106" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="107" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="108" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="109" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="110" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="111" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="112" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="113" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="114" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="115" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="116" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="117" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="118" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="119" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="120" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="121" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="122" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="123" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="124" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="125" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="126" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="127" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="128" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="129" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="130" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="131" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="132" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="133" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="134" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="135" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="136" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="137" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="138" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="139" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="140" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="141" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="142" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="143" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="144" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="145" probability="0">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="red-crag" type="corner" tile="15">
   <wangcolor name="red-crag" color="#e0b040" tile="15" probability="1" />
   <wangtile tileid="1" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="3" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="4" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="5" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="6" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="8" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="10" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="11" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="12" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="13" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="14" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="22" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="25" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="26" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="27" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="28" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="33" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="34" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="36" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="37" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="38" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="39" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="40" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="41" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="42" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="43" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="46" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="47" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="48" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="49" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="50" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="51" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="52" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="53" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="54" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="55" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="56" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="57" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="58" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="59" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="60" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="62" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="63" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="64" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="65" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="69" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="74" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="75" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="76" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="79" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="80" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="82" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="84" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="85" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="89" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="93" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="94" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="95" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="96" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="97" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="98" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="99" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="100" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="101" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="104" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="105" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="106" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="107" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="108" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="110" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="113" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="114" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="115" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="116" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="117" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="118" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="120" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="122" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="123" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="124" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="125" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="128" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="129" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="130" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="131" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="132" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="133" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="134" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="136" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="137" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="138" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="140" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="141" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="142" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="144" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="145" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
